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

  constructor(clock: Clock) {
    this.#clock = clock
  }

  watch(onHang: () => void): Watched {
    const alarm = new Alarm(this.#clock)
    let [answers, silentMs, patienceMs] = [this.#answers, 0, OPEN_TIMEOUT_MS]
    const beat = (): void => {
      silentMs = answers === this.#answers ? silentMs + BEAT_MS : 0
      answers = this.#answers
      if (silentMs >= patienceMs) onHang()
      else alarm.set(BEAT_MS, beat)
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
