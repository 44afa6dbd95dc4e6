// Short tones, for somebody whose eyes are not on the screen.
"use strict";

window.KeezenSound = (() => {
  let sound = null;

  function beep(...pitches) {
    if (!window.AudioContext) return;
    sound ??= new AudioContext();
    sound.resume();
    for (const [index, pitch] of pitches.entries()) {
      const tone = new OscillatorNode(sound, { type: "square", frequency: pitch });
      tone.connect(new GainNode(sound, { gain: 0.15 })).connect(sound.destination);
      tone.start(sound.currentTime + index * 0.22);
      tone.stop(sound.currentTime + index * 0.22 + 0.18);
    }
  }

  return { beep, alarm: () => beep(440, 220, 440, 220) };
})();
