// The browser's camera, or the robot's. Frames go out unmirrored, and only while the last ones have arrived.

import { $, button, fill, h } from "./dom.js";
import { backlog, send } from "./link.js";
import { emit, on, state } from "./state.js";

const LONGEST_SIDE = 640;
const IN_FLIGHT = 2;
const FRAME_GAP = 28; // Milliseconds, so that a faster camera sends 30 frames a second.
const video = $("video");
const canvas = document.createElement("canvas");
let stream, robots, elsewhere;
let sent = 0, received = 0, last = 0;

export const filming = () => $("notice").hidden;

function notice(title, text, ...actions) {
  fill($("notice"), title && [h("h2", {}, title), h("p", {}, text), actions]);
  $("notice").hidden = !title;
  $("lamp-camera").hidden = !stream && !(robots && !title);
  $("camera-off").hidden = !stream;
  emit("filming");
}

const again = (text) => button(text, start, "primary");
const WITHOUT = "You can still teach and ask with photos: drop them on this page.";

async function start() {
  delete localStorage.cameraOff;
  if (!navigator.mediaDevices) return notice("The camera needs HTTPS here", `Start the studio with --tls-cert, or open it on its own machine. ${WITHOUT}`);
  notice("Allow the camera", "Your browser is asking. The pictures go to tutee and nowhere else.");
  try {
    stream ??= await navigator.mediaDevices.getUserMedia({ video: { width: 640, height: 480, facingMode: "user" } });
  } catch ({ name }) {
    if (name === "NotAllowedError") notice("The camera is blocked", `Allow it beside the address bar. ${WITHOUT}`, again("Try again"));
    else notice("No camera", `None is connected, or another program has it. ${WITHOUT}`, again("Try again"));
    return;
  }
  const [track] = stream.getVideoTracks();
  track.onended = () => stop("The camera has stopped");
  $("stage").classList.toggle("mirrored", track.getSettings().facingMode !== "environment");
  video.srcObject = stream;
  await video.play();
  send({ type: "camera" });
  elsewhere = false;
  notice();
}

function stop(title = "The camera is off") {
  stream?.getTracks().forEach((track) => track.stop());
  stream = video.srcObject = null;
  notice(title, WITHOUT, again("Turn camera on"));
}

function frame() {
  video.requestVideoFrameCallback(frame);
  const now = performance.now();
  // While another tab has the camera, a frame now and then finds out whether it still does.
  if (now - last < (elsewhere ? 1000 : FRAME_GAP)) return;
  if (!stream || !state.ready || sent - received >= IN_FLIGHT || backlog() === Infinity) return;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(video, 0, 0, width, height);
  last = now;
  // `toBlob` waits for the page to be idle, which a live page seldom is.
  const letters = atob(canvas.toDataURL("image/jpeg", 0.85).split(",")[1]);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  send(bytes);
  emit("sent", { frame: ++sent, time: now });
}

on("received", ({ frame, taken }) => {
  received = frame;
  if (!stream || elsewhere === !taken) return;
  elsewhere = !taken;
  if (taken) notice();
  else notice("Another tab has the camera", "tutee watches one camera at a time.", again("Use this one"));
});

on("hello", ({ robot_camera, camera }) => {
  sent = received = 0;
  robots = robot_camera;
  $("robot-view").hidden = !robots;
  if (robots) (stop(), robotCamera(camera));
  else if (localStorage.cameraOff) stop();
  else if (!stream) start();
});

function robotCamera(problem) {
  $("stage").classList.remove("mirrored");
  notice(problem && "No picture from the robot", `${problem}. Trying again…`);
}

on("status", ({ camera }) => robots && robotCamera(camera));
on("preview", async (jpeg) => {
  const picture = await createImageBitmap(jpeg);
  Object.assign($("robot-view"), { width: picture.width, height: picture.height });
  $("robot-view").getContext("bitmaprenderer").transferFromImageBitmap(picture);
});

$("camera-off").onclick = () => ((localStorage.cameraOff = "yes"), stop());
video.requestVideoFrameCallback(frame);
