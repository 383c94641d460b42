// What is drawn over the picture: regions, skeletons, the answer, and how a lesson is going.

import { filming } from "./camera.js";
import { $, counted, percent, say } from "./dom.js";
import { emit, on, sense, state } from "./state.js";

const FRESH = 1500; // Milliseconds for which a verdict is shown.
const FELT = 6000; // The same for one on a single shake.
const overlay = $("overlay");
const pen = overlay.getContext("2d");
let waiting;

/** The latest verdict of a subject, if it is fresh. */
export function current(subject = state.subject) {
  const verdict = state.verdicts[subject];
  const age = performance.now() - verdict?.at;
  return (sense(subject).felt ? age < FELT : filming() && age < FRESH) ? verdict : null;
}

/** A word on the picture, which reads the right way round in a mirrored preview too. */
export function tag(text, x, y, colour) {
  const size = overlay.width / 40;
  pen.save();
  pen.translate(x, Math.max(y, 1.5 * size));
  if ($("stage").classList.contains("mirrored")) pen.scale(-1, 1);
  Object.assign(pen, { font: `600 ${size}px system-ui`, textAlign: "center", fillStyle: colour, strokeStyle: "#17152b", lineWidth: size / 4 });
  pen.strokeText(text, 0, -size / 2);
  pen.fillText(text, 0, -size / 2);
  pen.restore();
}

export function outline(corners, colour, weight = 1) {
  Object.assign(pen, { strokeStyle: colour, lineJoin: "round", lineWidth: (weight * overlay.width) / 240, globalAlpha: 1 });
  pen.beginPath();
  corners.forEach((corner) => pen.lineTo(...corner));
  pen.closePath();
  pen.stroke();
}

export function headline(verdict) {
  if (verdict.headline) return verdict.headline;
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
  const [width, height] = (seen[0] ?? current())?.size ?? [overlay.width, overlay.height];
  if (overlay.width !== width || overlay.height !== height) Object.assign(overlay, { width, height });
  pen.clearRect(0, 0, width, height);
  const own = sense().sees; // The other subjects draw for themselves, and objects and poses would be in their way.
  for (const verdict of own ? seen : []) draw(verdict, verdict.subject === (lesson?.subject ?? state.subject));

  // A name from another subject is worth more than silence from the chosen one.
  const chosen = current();
  const silent = !chosen || chosen.reason === "nothing-seen";
  const verdict = (silent && own && seen.find((other) => other.label !== null)) || chosen;
  const learning = lesson && [`Learning ${lesson.name}`, `${counted(lesson.count, sense(lesson.subject).performed ? "step" : "example")}. ${lesson.message}`];
  const [name, detail] = learning || (verdict ? headline(verdict) : []);
  $("answer").hidden = name === undefined;
  $("answer").className = lesson ? "learning" : verdict?.label ? "named" : "";
  say($("answer-name"), name ?? "");
  say($("answer-detail"), detail ?? "");
  $("lamp-recording").hidden = !lesson;
  $("lesson-share").hidden = !lesson || sense(lesson.subject).performed;
  $("lesson-share").value = lesson?.share ?? 0;
  emit("painted", chosen);
}

function repaint() {
  if (!waiting) requestAnimationFrame(paint);
  waiting = true;
}

export function keep(verdict) {
  state.verdicts[verdict.subject] = { ...verdict, at: performance.now() };
  repaint();
}

on("verdict", keep);
on("lesson", ({ lesson }) => ((state.lesson = lesson), repaint()));
on("event", ({ event, label }) => event === "began" && say($("announcer"), label));
for (const type of ["state", "lost", "filming"]) on(type, repaint);
setInterval(repaint, FRESH);
