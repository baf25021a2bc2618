import type { Tune } from './sounds.ts'

/** A running context keeps the audio hardware awake. */
const IDLE_MS = 30_000
/** A sound that had to wait longer than this no longer belongs to what is on the screen. */
const STALE_MS = 250
/** A note that starts or stops at once clicks. */
const ATTACK_S = 0.005
const SILENT = 0.001

let context: AudioContext | undefined
let idleTimer: ReturnType<typeof setTimeout> | undefined

/** Call it only after a gesture: before one, browsers refuse and log a warning. Null where there is no sound. */
export async function wakeSpeaker(): Promise<AudioContext | null> {
  try {
    const audio = (context ??= new AudioContext())
    clearTimeout(idleTimer)
    idleTimer = setTimeout(() => void audio.suspend().catch(() => {}), IDLE_MS)
    if (audio.state !== 'running') await audio.resume()
    return audio
  } catch {
    return null
  }
}

export async function playTune(tune: Tune): Promise<void> {
  const askedAt = performance.now()
  const audio = await wakeSpeaker()
  if (!audio || performance.now() - askedAt > STALE_MS) return
  for (const [index, note] of tune.notes.entries())
    playNote(audio, tune, note, audio.currentTime + (index * tune.stepMs) / 1000)
}

function hertz(note: number): number {
  return 440 * 2 ** (note / 12)
}

function playNote(audio: AudioContext, tune: Tune, note: number, start: number): void {
  const end = start + tune.ringMs / 1000
  const oscillator = new OscillatorNode(audio, { type: tune.wave, frequency: hertz(note) })
  oscillator.frequency
    .setValueAtTime(hertz(note), start)
    .exponentialRampToValueAtTime(hertz(note + (tune.bend ?? 0)), end)
  const envelope = new GainNode(audio, { gain: 0 })
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(tune.volume, start + ATTACK_S)
    .exponentialRampToValueAtTime(SILENT, end)
  oscillator.connect(envelope).connect(audio.destination)
  oscillator.start(start)
  oscillator.stop(end)
}
