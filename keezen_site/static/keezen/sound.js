// Short tones, for somebody whose eyes are not on the screen.
"use strict";

window.KeezenSound = (() => {
  let sound = null;

  /** Asks the browser for sound, which it grants during a tap. Gives the audio context, if the browser has one. */
  function wake() {
    if (window.AudioContext) sound ??= new AudioContext();
    sound?.resume();
    return sound;
  }

  function beep(...pitches) {
    if (!wake()) return;
    for (const [index, pitch] of pitches.entries()) {
      const tone = new OscillatorNode(sound, { type: "square", frequency: pitch });
      tone.connect(new GainNode(sound, { gain: 0.15 })).connect(sound.destination);
      tone.start(sound.currentTime + index * 0.22);
      tone.stop(sound.currentTime + index * 0.22 + 0.18);
    }
  }

  const isAwake = () => sound?.state === "running";

  /** Tones that are no multiples of each other, and die away, sound like struck metal. */
  function gong(strokes) {
    if (!wake()) return;
    for (let stroke = 0; stroke < strokes; stroke++) {
      const at = sound.currentTime + stroke * 1.4;
      for (const [index, frequency] of [220, 331, 467, 608, 893].entries()) {
        const tone = new OscillatorNode(sound, { frequency });
        const loudness = new GainNode(sound);
        loudness.gain.setValueAtTime(0.4 / (index + 1), at).exponentialRampToValueAtTime(0.001, at + 4);
        tone.connect(loudness).connect(sound.destination);
        tone.start(at);
        tone.stop(at + 4);
      }
    }
  }

  return { wake, isAwake, beep, gong, alarm: () => beep(440, 220, 440, 220) };
})();
