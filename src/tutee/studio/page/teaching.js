// The name field and its button: a click teaches until tutee has seen enough, and holding records until it is let go.

import { filming } from "./camera.js";
import { $, fill, guarded, options, toast } from "./dom.js";
import { listen } from "./microphone.js";
import { api, chooseSubject, greeting, on, sense, state } from "./state.js";

const HOLD = 350; // Milliseconds.
const SUGGESTIONS = 200;
const PROMPTS = {
  objects: ["Hold something up and type its name", "Hold something up to the camera."],
  poses: ["Name a pose, press Teach, then strike it", "Think of a pose."],
  touch: ["Name what is in the box, press Teach, then shake it", "Put rice, coins or beads in a box.", "Shake it three times near the microphone."],
  actions: ["Name a movement, press Teach, then do it", "Stick markers on a few objects.", "Do it once, and press Done."],
  activities: ["Name a task, press Teach, then do it", "Stick markers on a few objects.", "Do the task, and press Done."],
};
const COUNTDOWN = { poses: 3 }; // Seconds to get into the pose, since nobody can hold one and type.
const teach = $("teach-button");
let timer, held, counting;

const lesson = guarded((action, name) => api("POST", "lesson", { do: action, subject: state.subject, name }));

function takeName() {
  const name = $("name").value.trim();
  if (!name) return void (toast("type a name first"), $("name").focus());
  if (!filming() && !sense().felt) return void $("files").click();
  $("name").value = "";
  return name;
}

function label() {
  teach.textContent = counting ? `${counting.left}…` : held ? "Recording…" : state.lesson ? "Done" : "Teach";
}

function countDown(name, left) {
  clearTimeout(counting?.timer);
  counting = name && left ? { name, left, timer: setTimeout(() => countDown(name, left - 1), 1000) } : null;
  if (counting) toast(`get into the pose: ${left}…`);
  else fill($("toast"));
  if (name && !left) lesson("teach", name);
  label();
}

$("teach").onsubmit = (event) => {
  event.preventDefault();
  if (held) return;
  if (counting) return (($("name").value = counting.name), countDown());
  if (state.lesson && !$("name").value.trim()) return lesson("stop");
  const name = takeName();
  if (name && sense().felt) listen().then((hears) => (hears ? lesson("start", name) : ($("name").value = name)));
  else if (name && sense().performed) lesson("start", name);
  else if (name) countDown(name, COUNTDOWN[state.subject] ?? 0);
  $("name").focus();
};

teach.onpointerdown = ({ pointerId, button }) => {
  if (button || !$("name").value.trim() || !filming() || !sense().sees) return;
  teach.setPointerCapture(pointerId);
  timer = setTimeout(() => ((held = lesson("start", takeName())), label()), HOLD);
};

teach.onlostpointercapture = async () => {
  clearTimeout(timer);
  if (!held) return;
  await held;
  await lesson("stop");
  held = null;
  label();
};
teach.oncontextmenu = (event) => event.preventDefault();

on("lesson", ({ lesson }) => {
  if (lesson && lesson.subject !== state.subject) chooseSubject(lesson.subject);
  label();
});

on("state", () => {
  const [prompt, step, last = "Teach another, then show either."] = PROMPTS[state.subject] ?? ["Type a name", "Show it something."];
  $("name").placeholder = prompt;
  $("first-step").textContent = step;
  $("last-step").textContent = last;
  $("teach").hidden = greeting();
  fill($("names"), options(state.labels.slice(0, SUGGESTIONS).map(({ name }) => name)));
  label();
});
