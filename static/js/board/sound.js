// Sounds, synthesised in the browser. They are off until the player turns them on.

import { byId } from "../dom.js";
import { recall, remember } from "../storage.js";

// Each note is its start and length in seconds, its pitch at either end, and its wave.
const rising = (pitches, gap) =>
  pitches.map((pitch, n) => [n * gap, 0.28, pitch, pitch, "triangle"]);
const TUNES = {
  reveal: [[0, 0.05, 620, 440, "triangle"]],
  opening: [[0, 0.16, 300, 760, "sine"]],
  flag: [[0, 0.08, 700, 1050, "triangle"]],
  unflag: [[0, 0.08, 700, 460, "triangle"]],
  lost: [
    [0, 0.45, 150, 36, "sawtooth"],
    [0, 0.3, 97, 30, "square"],
  ],
  won: rising([523, 659, 784, 1047], 0.09),
  best: rising([523, 659, 784, 1047, 784, 1047, 1319, 1568], 0.08),
};

let audio;
let isOn = Boolean(recall("localStorage", "sound"));

// Plays one of the `TUNES`, if the player has turned sound on.
export function playSound(name) {
  if (!isOn) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [start, length, from, to, type] of TUNES[name]) {
    const [begin, end] = [audio.currentTime + start, audio.currentTime + start + length];
    const [tone, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
    tone.frequency.setValueAtTime(from, begin).exponentialRampToValueAtTime(to, end);
    volume.gain.setValueAtTime(0.14, begin).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(begin);
    tone.stop(end);
  }
}

// Makes the sound button show whether sound is on.
export function drawSoundButton() {
  byId("sound").ariaPressed = isOn;
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#sound")) return;
  isOn = !isOn;
  remember("localStorage", "sound", isOn);
  drawSoundButton();
  playSound("flag");
});
