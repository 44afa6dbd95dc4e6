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

  return { wake, isAwake: () => sound?.state === "running", beep, alarm: () => beep(440, 220, 440, 220) };
})();
