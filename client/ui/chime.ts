const NOTES_HZ = [784, 1175];
let audio: AudioContext | undefined;

/** Two strokes of a small bell. */
export function chime(): void {
  audio ??= new AudioContext();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * 0.16;
    const tone = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.0001, start + 1.2);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.2);
  }
}
