// What is drawn over the picture: regions, skeletons, the answer, and how a lesson is going.

import { filming } from "./camera.js";
import { $, counted, percent, say } from "./dom.js";
import { emit, on, state } from "./state.js";

const FRESH = 1500; // Milliseconds for which a verdict is shown.
const overlay = $("overlay");
const pen = overlay.getContext("2d");
let waiting;

/** The latest verdict of a subject, if it is fresh. */
export function current(subject = state.subject) {
  const verdict = state.verdicts[subject];
  return verdict && filming() && performance.now() - verdict.at < FRESH ? verdict : null;
}

export function headline(verdict) {
  if (verdict.label !== null) return [verdict.label, `${percent(verdict.confidence)} sure`];
  if (verdict.reason === "strange") return ["I don't know", "This is new to me."];
  if (verdict.reason === "nothing-taught") return ["What is this?", "Type its name below."];
  return [verdict.reason === "unsure" ? "I don't know" : "", verdict.message.replace("I'm not sure. ", "")];
}

function draw(verdict, chosen) {
  const { box, joints } = verdict.region;
  Object.assign(pen, { lineCap: "round", lineJoin: "round", lineWidth: overlay.width / 180, globalAlpha: chosen ? 1 : 0.45 });
  pen.strokeStyle = state.lesson ? "#a79cff" : verdict.label === null ? "#fff" : "#3ddc97";
  pen.beginPath();
  if (!joints) pen.roundRect(box[0], box[1], box[2] - box[0], box[3] - box[1], 12);
  for (const line of joints ? state.robot.skeleton : []) {
    line.filter((joint) => joints[joint]).forEach((joint, i) => pen[i ? "lineTo" : "moveTo"](...joints[joint]));
  }
  pen.stroke();
}

function paint() {
  waiting = false;
  if (!state.robot) return;
  const { lesson } = state;
  const seen = Object.keys(state.verdicts).map((subject) => current(subject)).filter((verdict) => verdict?.region && verdict.size);
  const [width, height] = seen[0]?.size ?? [overlay.width, overlay.height];
  if (overlay.width !== width || overlay.height !== height) Object.assign(overlay, { width, height });
  pen.clearRect(0, 0, width, height);
  for (const verdict of seen) draw(verdict, verdict.subject === (lesson?.subject ?? state.subject));

  // A name from another subject is worth more than silence from the chosen one.
  const chosen = current();
  const silent = !chosen || chosen.reason === "nothing-seen";
  const verdict = (silent && seen.find((other) => other.label !== null)) || chosen;
  const learning = lesson && [`Learning ${lesson.name}`, `${counted(lesson.count, "example")}. ${lesson.message}`];
  const [name, detail] = learning || (verdict ? headline(verdict) : []);
  $("answer").hidden = name === undefined;
  $("answer").className = lesson ? "learning" : verdict?.label ? "named" : "";
  say($("answer-name"), name ?? "");
  say($("answer-detail"), detail ?? "");
  $("lamp-recording").hidden = $("lesson-share").hidden = !lesson;
  $("lesson-share").value = lesson?.share ?? 0;
  emit("painted", chosen);
}

function repaint() {
  if (!waiting) requestAnimationFrame(paint);
  waiting = true;
}

on("verdict", (verdict) => ((state.verdicts[verdict.subject] = { ...verdict, at: performance.now() }), repaint()));
on("lesson", ({ lesson }) => ((state.lesson = lesson), repaint()));
on("event", ({ event, label }) => event === "began" && say($("announcer"), label));
for (const type of ["state", "lost", "filming"]) on(type, repaint);
setInterval(repaint, FRESH);
