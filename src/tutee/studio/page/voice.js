// Speech and sounds. Speech comes from tutee's own voice, or else from one that is installed on this device.

import { send } from "./link.js";
import { request, state } from "./state.js";

export const SOUNDS = { chime: ["sine", 880, 1320], buzz: ["sawtooth", 140, 110], fanfare: ["triangle", 523, 659, 784, 1047] };
const NOTE = 0.14; // Seconds.
let context, playing;
let turn = 0;

function audio() {
  context ??= new AudioContext();
  context.resume();
  return context;
}

export function sound(name) {
  const [type, ...notes] = SOUNDS[name];
  notes.forEach((frequency, i) => {
    const start = audio().currentTime + i * NOTE;
    const [tone, volume] = [new OscillatorNode(context, { type, frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE);
  });
}

/** What is said later interrupts what was said before. */
export async function speak(text) {
  const mine = ++turn;
  const response = await request("POST", "speech", { text }).catch(() => null);
  const buffer = response?.status === 200 && (await audio().decodeAudioData(await response.arrayBuffer()));
  if (mine !== turn) return;
  playing?.stop();
  window.speechSynthesis?.cancel();
  if (buffer) {
    playing = new AudioBufferSourceNode(context, { buffer });
    playing.connect(context.destination);
    return playing.start();
  }
  // A browser's other voices send the text to their maker.
  const voice = window.speechSynthesis?.getVoices().find(({ localService, lang }) => localService && lang.startsWith(state.robot.language));
  if (!voice) return;
  send({ type: "saying", text });
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice }));
}

window.speechSynthesis?.getVoices(); // Some browsers start listing them only when first asked.
