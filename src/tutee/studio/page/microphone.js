// The microphone: samples go to tutee, which does the hearing.

import { $, toast } from "./dom.js";
import { backlog, send } from "./link.js";
import { emit, on } from "./state.js";

const MOST_BACKLOG = 1_000_000; // Bytes.
const STATES = { loading: "Getting ready…", quiet: "Listening", speech: "Hearing you" };
let stream, context;

function show(text) {
  $("microphone").textContent = text;
  $("microphone").setAttribute("aria-pressed", Boolean(stream));
  $("lamp-microphone").hidden = !stream;
  emit("microphone", Boolean(stream));
}

async function start() {
  stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true, noiseSuppression: false } });
  stream.getAudioTracks()[0].onended = stop;
  show(STATES.quiet);
  context = new AudioContext();
  await context.audioWorklet.addModule("samples.js");
  const collector = new AudioWorkletNode(context, "samples", { numberOfOutputs: 0 });
  collector.port.onmessage = ({ data }) => stream && backlog() < MOST_BACKLOG && (send(data), emit("samples", data));
  send({ type: "listen" });
  context.createMediaStreamSource(stream).connect(collector);
}

function stop() {
  stream?.getTracks().forEach((track) => track.stop());
  context?.close();
  stream = context = null;
  show("Speak");
}

/** Whether the microphone is on, after trying to turn it on. */
export async function listen() {
  if (!stream) await start().catch(({ name }) => {
    stop();
    toast(`${name === "NotAllowedError" ? "the microphone is blocked: allow it beside the address bar" : "there is no microphone to use"}. Typing still works`);
  });
  return Boolean(stream);
}

$("microphone").onclick = () => (stream ? (stop(), send({ type: "deaf" })) : listen());

on("hearing", ({ state, message }) => {
  if (!stream) return;
  if (state in STATES) return show(STATES[state]);
  stop();
  toast(state === "elsewhere" ? "another tab has the microphone now" : `${message}. Typing still works`);
});
