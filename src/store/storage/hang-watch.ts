import { Alarm, type Clock } from '../../base/clock.ts'

/** How long storage may give no sign of life before a store goes on without it. */
export const OPEN_TIMEOUT_MS = 1200
/** Once it has answered, reading a large store on a slow phone may take this long between signs. */
const READ_TIMEOUT_MS = 10_000
/** Time is counted in beats, so that a stall of our own page uses up only one. */
const BEAT_MS = 300

export interface Watched {
  /** Storage has shown that it is alive. */
  readonly answered: () => void
  readonly stop: () => void
}

/** Tells storage that hangs from storage that is busy: an open may wait for as long as others make progress. */
export class HangWatch {
  readonly #clock: Clock
  #answers = 0
  #hungAt = -Infinity

  constructor(clock: Clock) {
    this.#clock = clock
  }

  watch(onHang: () => void): Watched {
    const alarm = new Alarm(this.#clock)
    // A store opens once its group has. If that met a hang, it does not wait out a second one.
    const followsHang = this.#clock.now() - this.#hungAt < BEAT_MS / 2
    let [answers, patienceMs] = [this.#answers, OPEN_TIMEOUT_MS]
    let silentMs = followsHang ? OPEN_TIMEOUT_MS - BEAT_MS : 0
    const beat = (): void => {
      silentMs = answers === this.#answers ? silentMs + BEAT_MS : 0
      answers = this.#answers
      if (silentMs < patienceMs) return alarm.set(BEAT_MS, beat)
      this.#hungAt = this.#clock.now()
      onHang()
    }
    alarm.set(BEAT_MS, beat)
    return {
      answered: () => {
        this.#answers++
        patienceMs = READ_TIMEOUT_MS
      },
      stop: () => alarm.clear(),
    }
  }
}
