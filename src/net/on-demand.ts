import type { Cancel, Clock } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'

/** A download that hangs must not hold up `synced` or `close` for ever. */
const LOAD_WAIT_MS = 10_000

/** Code that a page downloads after the rest, if at all. */
export class OnDemand<Code> {
  readonly #download: () => Promise<Code>
  readonly #arrivals = new Listeners<Code>()
  #code: Code | undefined
  #loading: Promise<void> | undefined
  #hasWarned = false

  static of<Code>(code: Code): OnDemand<Code> {
    const loaded = new OnDemand<Code>(() => Promise.resolve(code))
    loaded.provide(code)
    return loaded
  }

  constructor(download: () => Promise<Code>) {
    this.#download = download
  }

  get ifLoaded(): Code | undefined {
    return this.#code
  }

  /** For what can happen only once it is loaded. */
  get loaded(): Code {
    if (this.#code === undefined) throw new Error('Code was used before it had been loaded')
    return this.#code
  }

  /** Starts the download, or tries it again. Resolves once it has ended either way or is overdue, and never rejects. */
  load(clock: Clock): Promise<void> {
    if (this.#code !== undefined) return Promise.resolve()
    const loading = (this.#loading ??= this.#download()
      .then((code) => this.provide(code))
      .finally(() => (this.#loading = undefined)))
    return new Promise<void>((resolve, reject) => {
      const stopWaiting = clock.after(LOAD_WAIT_MS, () => reject(new Error('It takes too long')))
      void loading.then(resolve, reject).finally(stopWaiting)
    }).catch((cause: unknown) => {
      if (!this.#hasWarned)
        console.warn('Tandem cannot sync until its script has loaded. The page may need a reload.', cause)
      this.#hasWarned = true
    })
  }

  /** For a caller that has the code already. */
  provide(code: Code): void {
    if (this.#code === undefined) this.#arrivals.emit((this.#code = code))
  }

  /** Starts no download. It calls back at once if the code is there. */
  whenLoaded(listener: (code: Code) => void): Cancel {
    if (this.#code !== undefined) listener(this.#code)
    return this.#code === undefined ? this.#arrivals.add(listener) : () => {}
  }
}
