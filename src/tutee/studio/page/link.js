// The WebSocket, which comes back by itself, and the banner that says when something is amiss.

import { $, button, complain, fill, guarded } from "./dom.js";
import { api, emit, on, state } from "./state.js";

let socket;

export const backlog = () => (socket?.readyState === WebSocket.OPEN ? socket.bufferedAmount : Infinity);

export function send(message) {
  if (backlog() < Infinity) socket.send(ArrayBuffer.isView(message) ? message : JSON.stringify(message));
}

function banner(...content) {
  fill($("banner"), ...content);
  $("banner").hidden = !content.length;
}

export function connect() {
  socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
  socket.onmessage = ({ data }) => {
    if (data instanceof Blob) return emit("preview", data);
    const news = JSON.parse(data);
    if (news.type === "hello") emit("status", news);
    emit(news.type, news);
  };
  socket.onclose = () => {
    banner("The connection to tutee is lost. What you taught is saved. Trying again…");
    Object.assign(state, { ready: false, verdicts: {}, lesson: null });
    emit("lost");
    setTimeout(connect, 1000);
  };
}

on("status", ({ models, problem }) => {
  state.ready = models === "ready";
  if (models === "downloading") banner("Downloading the models. This happens once, and takes a minute or so.");
  else if (models === "failed") banner(`The models are missing: ${problem}.`, button("Try again", guarded(() => api("POST", "models"))));
  else banner();
});
on("problem", ({ message }) => complain(message));
const attend = () => send({ type: "attend", subject: state.subject });
on("state", () => document.hidden || attend());
addEventListener("focus", () => (send({ type: "active" }), state.robot && attend()));
