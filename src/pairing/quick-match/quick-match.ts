import { randomId } from '../../base/keys.ts'
import { deferred, unlessAborted } from '../../group/promises.ts'
import type { Platform } from '../../net/platform.ts'
import { acceptInvite, offerInvite, type Pairing } from '../invite/exchange.ts'
import type { Obstacle } from '../obstacles.ts'
import { relayOnly, type Network } from '../rendezvous.ts'
import { MatchQueue, type Pair } from './queue.ts'

/** How long a matched device may take to turn up. */
const MEETING_MS = 8000

export interface StrangerOptions extends Network {
  /** What the stranger will call this device. Its id is made afresh. */
  readonly name: string
  readonly signal: AbortSignal
  /** Having met a stranger of another version stays an obstacle, though the search goes on. */
  readonly onObstacle?: (obstacle: Obstacle | null) => void
}

/** Waits in the servers' queue until it has paired with somebody else who waits there, or is aborted. */
export async function findStranger(options: StrangerOptions): Promise<Pairing> {
  const platform = relayOnly(options.platform)
  let mismatch: Obstacle | null = null
  let reported: Obstacle | null | undefined
  const onObstacle = (obstacle: Obstacle | null): void => {
    if (obstacle === 'ours-older' || obstacle === 'theirs-older') mismatch = obstacle
    const shown = obstacle ?? mismatch
    if (shown === reported) return
    reported = shown
    options.onObstacle?.(shown)
  }
  for (;;) {
    const pair = deferred<Pair>()
    const queue = new MatchQueue({ ...options, platform, onObstacle, onPair: (found) => pair.resolve(found) })
    const found = await unlessAborted(pair.promise, options.signal).finally(() => queue.leave())
    const pairing = await pairWith(found, { ...options, onObstacle }, platform)
    if (pairing) return pairing
  }
}

/** Null if the other device does not turn up. */
async function pairWith(
  { invite, offers }: Pair,
  { servers, name, signal, onObstacle }: StrangerOptions,
  platform: Platform,
): Promise<Pairing | null> {
  const common = { invite, servers, platform, onObstacle, device: { id: randomId(12), name } }
  const outcome = deferred<Pairing | null>()
  const onPaired = (pairing: Pairing): void => outcome.resolve(pairing)
  const joining = new AbortController()
  const offer = offers ? offerInvite({ ...common, onPaired }) : undefined
  if (!offers) acceptInvite({ ...common, signal: joining.signal }).then(onPaired, () => outcome.resolve(null))

  const end = (): void => {
    stopWaiting()
    offer?.close()
    joining.abort()
    outcome.resolve(null)
  }
  const stopWaiting = platform.clock.after(MEETING_MS, end)
  let pairing: Pairing | null = null
  try {
    pairing = await unlessAborted(outcome.promise, signal)
    return pairing
  } finally {
    // An offer that has paired stays for the rest of its time, in case its welcome was lost with the link.
    if (!pairing || !offer) end()
  }
}
