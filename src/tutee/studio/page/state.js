// What the page knows, and the HTTP calls that change it.

import { button, guarded, h, toast } from "./dom.js";

export const state = { robot: null, subject: localStorage.subject ?? "objects", labels: [], verdicts: {}, lesson: null, ready: false };

const listeners = {};

export function on(type, listener) {
  (listeners[type] ??= []).push(listener);
}

export function emit(type, news) {
  for (const listener of listeners[type] ?? []) listener(news);
}

export async function request(method, path, body) {
  const json = body && !(body instanceof FormData);
  const settings = { method, body: json ? JSON.stringify(body) : body, headers: json ? { "Content-Type": "application/json" } : {} };
  const response = await fetch(`api/${path}`, settings).catch(() => {
    throw new Error("tutee cannot be reached, so nothing was changed");
  });
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).detail ?? response.statusText);
  return response;
}

export const api = async (...given) => (await request(...given)).json();
export const own = (path, subject = state.subject) => `subjects/${subject}/${path}`;

export const greeting = () => state.subject === "greeting";
/** Whether a subject `sees`, is `felt` or is `performed`. */
export const sense = (subject = state.subject) => state.robot?.subjects[subject] ?? {};

export function thumb(id, alt = "") {
  // The memory's name is in the address since ids repeat across memories.
  const src = `api/${own(`examples/${id}/picture`)}?in=${encodeURIComponent(state.robot.memory)}`;
  return h("img", { className: "thumb", loading: "lazy", alt, src });
}

export const undo = guarded(async () => toast((await api("POST", "undo")).done));

/** A change to the memory, with a way back. */
export async function change(path, body) {
  toast((await api("POST", path, body)).done, button("Undo", undo));
}

let turn = 0;

export const refresh = guarded(async () => {
  const mine = ++turn;
  const robot = await api("GET", "state");
  if (!(state.subject in robot.subjects) && !greeting()) state.subject = Object.keys(robot.subjects)[0];
  const labels = greeting() ? [] : await api("GET", own("labels"));
  if (mine !== turn) return;
  Object.assign(state, { robot, labels, lesson: robot.lesson });
  emit("state");
});

export function chooseSubject(subject) {
  state.subject = localStorage.subject = subject;
  return refresh();
}

on("changed", refresh);
on("hello", refresh);
