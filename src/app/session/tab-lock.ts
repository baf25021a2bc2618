import * as v from 'valibot'
import { localStorageItem } from '../storage/local-storage.ts'

/** A tab that says nothing for this long has crashed or is frozen. */
const ANSWER_WAIT_MS = 1000
const RELEASE_WAIT_MS = 2500
/** A tab may miss messages while it is suspended, and wake with no event. */
const CHECK_EVERY_MS = 250
// A tab of release 1 may still be open. So the channel, the key and the messages say `seat` for a lock's name.
const CHANNEL = 'tandem.seats'
const STORAGE_KEY = 'tandem.seats'

/** Of two claims to one lock the later wins, so that every tab agrees on the holder. */
const Claim = v.object({ tab: v.number(), at: v.number() })
type Claim = v.InferOutput<typeof Claim>

const Message = v.variant('type', [
  v.object({ type: v.picklist(['ask', 'held', 'released']), seat: v.string() }),
  v.object({ type: v.literal('claim'), seat: v.string(), claim: Claim }),
])
type Message = v.InferOutput<typeof Message>

// Claims are also kept in localStorage, which can be read at once. A reloaded tab finds none there and need not ask,
// and a tab that wakes sees that it has lost the lock before it plays another tick.
const storedClaims = localStorageItem(STORAGE_KEY)
const Claims = v.fallback(v.record(v.string(), Claim), {})
const readClaims = (): Record<string, Claim> => v.parse(Claims, storedClaims.read())

function beats(a: Claim, b: Claim): boolean {
  return a.at === b.at ? a.tab > b.tab : a.at > b.at
}

/** Sends a message to the other tabs, and says whether the reply came in time. */
function request(message: Message, reply: Message['type'], waitMs: number): Promise<boolean> {
  const channel = new BroadcastChannel(CHANNEL)
  return new Promise<boolean>((resolve) => {
    channel.addEventListener('message', ({ data }) => {
      if (v.is(Message, data) && data.type === reply && data.seat === message.seat) resolve(true)
    })
    channel.postMessage(message)
    setTimeout(resolve, waitMs, false)
  }).finally(() => channel.close())
}

export async function isLockHeld(name: string): Promise<boolean> {
  return name in readClaims() && request({ type: 'ask', seat: name }, 'held', ANSWER_WAIT_MS)
}

export async function isAnyLockHeld(): Promise<boolean> {
  return (await Promise.all(Object.keys(readClaims()).map(isLockHeld))).includes(true)
}

export interface TabLock {
  /** Settles once the tab that had the lock has saved all that it played. */
  readonly ready: Promise<unknown>
  release: () => void
}

/**
 * Takes a lock for this tab, from another tab if need be. `onLost` must stop play, and resolve when all is saved.
 * Web Locks would do this, but plain http has none.
 */
export function acquireLock(name: string, contested: boolean, onLost: () => Promise<unknown>): TabLock {
  const claim = { tab: Math.random(), at: Math.max(Date.now(), (readClaims()[name]?.at ?? 0) + 1) }
  const channel = new BroadcastChannel(CHANNEL)
  const listening = new AbortController()
  const { signal } = listening
  const checking = setInterval(renewClaim, CHECK_EVERY_MS)
  let leaving = false

  function removeClaim(): void {
    const { [name]: stored, ...others } = readClaims()
    if (stored?.tab === claim.tab) storedClaims.write(others)
  }

  function stop(saved: () => Promise<unknown>): void {
    if (signal.aborted) return
    listening.abort()
    clearInterval(checking)
    removeClaim()
    void saved().then(() => {
      channel.postMessage({ type: 'released', seat: name } satisfies Message)
      channel.close()
    })
  }

  function renewClaim(): void {
    const all = readClaims()
    const stored = all[name]
    if (stored && beats(stored, claim)) stop(onLost)
    else if (!leaving && stored?.tab !== claim.tab) storedClaims.write({ ...all, [name]: claim })
  }

  function receive({ data }: MessageEvent): void {
    if (!v.is(Message, data) || data.seat !== name) return
    if (data.type === 'ask') channel.postMessage({ type: 'held', seat: name } satisfies Message)
    if (data.type !== 'claim') return
    if (beats(data.claim, claim)) stop(onLost)
    // The other tab may have begun to listen only after our claim went out.
    else if (beats(claim, data.claim))
      channel.postMessage({ type: 'claim', seat: name, claim } satisfies Message)
  }

  function followPage({ type }: Event): void {
    leaving = type === 'pagehide'
    if (leaving) removeClaim()
    else renewClaim()
  }

  channel.addEventListener('message', receive, { signal })
  addEventListener('pagehide', followPage, { signal })
  addEventListener('pageshow', followPage, { signal })
  document.addEventListener('resume', renewClaim, { signal })
  document.addEventListener('visibilitychange', renewClaim, { signal })
  renewClaim()

  return {
    ready: request({ type: 'claim', seat: name, claim }, 'released', contested ? RELEASE_WAIT_MS : 0),
    release: () => stop(() => Promise.resolve()),
  }
}
