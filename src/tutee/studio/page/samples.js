// Runs on the audio thread: gathers a tenth of a second into one message of "PCM1", the rate, and 16-bit samples.

const HEADER = 4; // 16-bit words.

registerProcessor("samples", class extends AudioWorkletProcessor {
  words = new Int16Array(HEADER + Math.round(sampleRate / 10));
  filled = HEADER;

  constructor() {
    super();
    new Uint8Array(this.words.buffer).set([..."PCM1"].map((letter) => letter.charCodeAt(0)));
    new DataView(this.words.buffer).setUint32(4, sampleRate, true);
  }

  process([[samples = []]]) {
    for (const sample of samples) {
      this.words[this.filled++] = 32767 * Math.max(-1, Math.min(1, sample));
      if (this.filled < this.words.length) continue;
      this.port.postMessage(this.words);
      this.filled = HEADER;
    }
    return true;
  }
});
