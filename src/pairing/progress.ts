import { Alarm, systemClock } from '../base/clock.ts'
import type { GroupErrorCode } from '../base/errors.ts'
import { Listeners } from '../base/listeners.ts'
import { GroupError } from '../group/errors.ts'
import type { Obstacle } from './obstacles.ts'

/** A server may be full for a moment only, and another tab of the inviter may have our version. */
const PATIENCE_MS = 5000

/** How a pairing stands. It goes on in every one of these: its end is the promise's to tell. */
export type PairingProgress =
  'connecting' | 'waiting' | 'no-answer' | 'no-server' | 'refused' | 'outdated' | 'peer-outdated'

const OBSTACLES = {
  'no-server': 'no-server',
  refused: 'refused',
  'ours-older': 'outdated',
  'theirs-older': 'peer-outdated',
} as const satisfies Record<Obstacle, PairingProgress>

const FAILURES = {
  refused: ['SERVER_REFUSED', 'The server is full, or has too many connections from this network'],
  'ours-older': ['OUTDATED', 'The other device runs a newer version of Tandem. Update this device'],
  'theirs-older': ['PEER_OUTDATED', 'The other device runs an older version of Tandem. Update that device'],
} as const satisfies Partial<Record<Obstacle, readonly [GroupErrorCode, string]>>

interface ReporterOptions {
  readonly onProgress?: ((progress: PairingProgress) => void) | undefined
  readonly signal?: AbortSignal | undefined
  /** An offer on a server outlasts a joiner of another version, which may update and come back. */
  readonly outlastsMismatch?: boolean
  readonly fail: (error: GroupError) => void
}

/** Tells a program how its pairing stands, or the console if it does not listen. An obstacle that lasts is an error. */
export class ProgressReporter {
  readonly #options: ReporterOptions
  readonly #listeners = new Listeners<PairingProgress>()
  readonly #patience = new Alarm(systemClock)
  readonly #warned = new Set<string>()
  #progress: PairingProgress | undefined
  #stopped = false

  constructor(options: ReporterOptions) {
    this.#options = options
    if (options.onProgress) this.#listeners.add(options.onProgress)
    this.report('connecting')
  }

  report(progress: PairingProgress): void {
    this.#patience.clear()
    if (progress === this.#progress) return
    this.#progress = progress
    // Later, so that a listener can use what the call returns, and can abort without cutting into the protocol.
    queueMicrotask(() => {
      if (!this.#stopped && !this.#options.signal?.aborted) this.#listeners.emit(progress)
    })
  }

  /** Reports `no-answer` unless something else is reported in time. */
  expectAnswer(warning: string, withinMs = PATIENCE_MS): void {
    this.#after(withinMs, () => {
      this.report('no-answer')
      this.#warn(warning)
    })
  }

  reportObstacle(obstacle: Obstacle): void {
    this.report(OBSTACLES[obstacle])
    this.#after(PATIENCE_MS, () => {
      if (obstacle === 'no-server')
        return this.#warn('Tandem reaches no server to pair through, and keeps trying.')
      const [code, message] = FAILURES[obstacle]
      if (obstacle === 'refused' || !this.#options.outlastsMismatch)
        this.#options.fail(new GroupError(code, message))
    })
  }

  stop(): void {
    this.#stopped = true
    this.#patience.clear()
  }

  #after(ms: number, action: () => void): void {
    if (!this.#stopped) this.#patience.set(ms, action)
  }

  #warn(warning: string): void {
    if (!this.#options.onProgress && !this.#warned.has(warning)) console.warn(warning)
    this.#warned.add(warning)
  }
}
