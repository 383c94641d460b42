// Touch at a microphone: a strip that shows what it hears.

import { $ } from "./dom.js";
import { listen } from "./microphone.js";
import { on, sense } from "./state.js";

const HEADER = 4; // 16-bit words before the samples.
const BAR = 6; // Pixels for a tenth of a second.
const canvas = $("levels");
const pen = canvas.getContext("2d");
let levels = [];

on("state", () => ($("hearing").hidden = !sense().felt));
on("microphone", (hears) => ($("hear-sounds").hidden = hears));
on("samples", (words) => {
  if ($("hearing").hidden) return;
  const peak = words.subarray(HEADER).reduce((most, word) => Math.max(most, Math.abs(word)), 0) / 32768;
  levels = [...levels.slice(1 - canvas.width / BAR), Math.max(2, canvas.height * Math.sqrt(peak))];
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = getComputedStyle(canvas).color;
  levels.forEach((level, i) => pen.fillRect(canvas.width - BAR * (levels.length - i), (canvas.height - level) / 2, BAR - 2, level));
});
$("hear-sounds").onclick = listen;
