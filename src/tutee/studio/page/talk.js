// The conversation, with its one-tap answers.

import { $, button, fill, guarded, h } from "./dom.js";
import { api, on } from "./state.js";
import { speak } from "./voice.js";

const KEPT = 60;
const OFFERED = 15_000; // Milliseconds, after which tutee has stopped waiting for the answer.
let expiry;

const tell = guarded((text) => api("POST", "hear", { text }));
const line = (who, text) => text && h("p", { className: who }, h("span", { className: "unseen" }, who === "robot" ? "tutee: " : "You: "), text);

function add({ heard, text }) {
  const log = $("log");
  log.append(...[line("person", heard), line("robot", text)].filter(Boolean));
  while (log.children.length > KEPT) log.firstChild.remove();
}

function offer(choices) {
  if ($("choices").contains(document.activeElement)) $("sentence").focus();
  fill($("choices"), choices.map((choice) => button(choice, () => tell(choice))));
  $("log").scrollTop = $("log").scrollHeight;
  clearTimeout(expiry);
  if (choices.length) expiry = setTimeout(() => offer([]), OFFERED);
}

on("turn", (turn) => {
  add(turn);
  if (turn.text || turn.heard) offer(turn.choices);
  if (turn.text && turn.aloud && !localStorage.silent) speak(turn.text);
});

on("hello", ({ transcript }) => {
  fill($("log"));
  add({ text: "Hello! Show me something and tell me what it is." });
  transcript.forEach(add);
  offer([]);
});

$("say").onsubmit = (event) => {
  event.preventDefault();
  if ($("sentence").value.trim()) tell($("sentence").value);
  $("sentence").value = "";
};
