import { Alarm, type Clock } from '../base/clock.ts'
import { randomId } from '../base/keys.ts'
import { MAX_COPIES, type Copy } from './greeting.ts'

// Devices that run from copies of one storage have one id. They find that out by meeting: a reload never meets the page
// before it, and tabs also meet without a server. The one that opened first keeps the id, and each other one takes a
// number, under which the group knows it. So whoever follows the id, as a seat does, is not disturbed by a copy.

/** Long enough for a tab to show that it is one, and for the holder of the id to reload. */
const SETTLE_MS = 3000
/** Taking a number ends every link. Until they are back, the others only seem to have left. */
const RELINK_MS = 10_000

/** Another endpoint within reach that has our device's id. */
export interface Namesake extends Copy {
  /** Whether it runs on our very storage, as another tab does. */
  readonly isTab: boolean
}

const storageTags = new WeakMap<object, string>()

/** Outside browsers no channel joins the opens of one storage, so they know each other by its tag. */
export function openingOf(storage: { readonly place?: string }): Omit<Copy, 'number'> {
  const tag = storage.place ?? storageTags.get(storage) ?? randomId(9)
  storageTags.set(storage, tag)
  return { openedAt: Date.now(), storage: tag }
}

/** The id under which a copy is known. */
export function idOfCopy(deviceId: string, number: number): string {
  return number === 1 ? deviceId : `${deviceId.slice(0, 60)}-${number}`
}

/** Wrong clocks do no harm: any order serves, as long as all agree on it. */
function byAge(a: Copy, b: Copy): number {
  return a.openedAt - b.openedAt || Number(a.storage > b.storage) - Number(a.storage < b.storage)
}

function wantedNumber(own: Copy, namesakes: readonly Namesake[]): number {
  const elders = namesakes.filter((other) => byAge(other, own) < 0).sort(byAge)
  const eldestTab = elders.find(({ isTab }) => isTab)
  if (eldestTab) return eldestTab.number
  const taken = new Set(namesakes.filter(({ isTab }) => !isTab).map(({ number }) => number))
  if (!taken.has(1)) return 1
  if (!elders.some(({ number }) => number === own.number)) return own.number
  let free = 2
  while (taken.has(free) && free < MAX_COPIES) free++
  return free
}

/** Chooses this endpoint's number among the copies of its storage. */
export class CopyNumber {
  readonly #clock: Clock
  readonly #onChange: () => void
  readonly #settling: Alarm
  #own: Copy
  #wanted: number
  #changedAt = -Infinity

  constructor(opening: Omit<Copy, 'number'>, clock: Clock, onChange: () => void) {
    this.#own = { ...opening, number: 1 }
    this.#wanted = 1
    this.#clock = clock
    this.#onChange = onChange
    this.#settling = new Alarm(clock)
  }

  get own(): Copy {
    return this.#own
  }

  /** With null, as when no server could make the links again, the number stays. */
  follow(namesakes: readonly Namesake[] | null): void {
    const wanted = namesakes ? wantedNumber(this.#own, namesakes) : this.#own.number
    if (wanted === this.#wanted) return
    this.#wanted = wanted
    if (wanted === this.#own.number) return this.#settling.clear()
    const relinkingMs = wanted === 1 ? this.#changedAt + RELINK_MS - this.#clock.now() : 0
    this.#settling.set(Math.max(SETTLE_MS, relinkingMs), () => {
      this.#own = { ...this.#own, number: wanted }
      this.#changedAt = this.#clock.now()
      this.#onChange()
    })
  }
}
