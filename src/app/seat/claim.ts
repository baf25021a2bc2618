import * as v from 'valibot'
import { localSlot } from '../slot.ts'

/** A tab that says nothing for this long has crashed or is frozen. */
const ANSWER_WAIT_MS = 1000
const RELEASE_WAIT_MS = 2500
/** A tab may miss messages while it is suspended, and wake with no event. */
const CHECK_EVERY_MS = 250
const CHANNEL = 'tandem.seats'

/** Of two claims to one seat the later wins, so that every tab comes to the same verdict. */
const Claim = v.object({ tab: v.number(), at: v.number() })
type Claim = v.InferOutput<typeof Claim>

const Message = v.variant('type', [
  v.object({ type: v.picklist(['ask', 'held', 'released']), seat: v.string() }),
  v.object({ type: v.literal('claim'), seat: v.string(), claim: Claim }),
])
type Message = v.InferOutput<typeof Message>

// Claims are also noted in storage, which can be read at once: a reload finds no note and asks nobody,
// and a tab that wakes learns of its loss before it plays another tick.
const notes = localSlot('tandem.seats')
const Notes = v.fallback(v.record(v.string(), Claim), {})
const readNotes = (): Record<string, Claim> => v.parse(Notes, notes.read())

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

export async function isSeatHeld(seat: string): Promise<boolean> {
  return seat in readNotes() && request({ type: 'ask', seat }, 'held', ANSWER_WAIT_MS)
}

export async function isAnySeatHeld(): Promise<boolean> {
  return (await Promise.all(Object.keys(readNotes()).map(isSeatHeld))).includes(true)
}

export interface Hold {
  /** Settles once the tab that had the seat has saved all that it played. */
  readonly ready: Promise<unknown>
  release: () => void
}

/**
 * Claims a seat for this tab. `onLost` must stop play, and resolve when all is saved.
 * Web Locks would do this, but plain http has none.
 */
export function holdSeat(seat: string, contested: boolean, onLost: () => Promise<unknown>): Hold {
  const claim = { tab: Math.random(), at: Math.max(Date.now(), (readNotes()[seat]?.at ?? 0) + 1) }
  const channel = new BroadcastChannel(CHANNEL)
  const listening = new AbortController()
  const { signal } = listening
  const checking = setInterval(renewNote, CHECK_EVERY_MS)
  let leaving = false

  function removeNote(): void {
    const { [seat]: noted, ...others } = readNotes()
    if (noted?.tab === claim.tab) notes.write(others)
  }

  function stop(saved: () => Promise<unknown>): void {
    if (signal.aborted) return
    listening.abort()
    clearInterval(checking)
    removeNote()
    void saved().then(() => {
      channel.postMessage({ type: 'released', seat } satisfies Message)
      channel.close()
    })
  }

  function renewNote(): void {
    const all = readNotes()
    const noted = all[seat]
    if (noted && beats(noted, claim)) stop(onLost)
    else if (!leaving && noted?.tab !== claim.tab) notes.write({ ...all, [seat]: claim })
  }

  function receive({ data }: MessageEvent): void {
    if (!v.is(Message, data) || data.seat !== seat) return
    if (data.type === 'ask') channel.postMessage({ type: 'held', seat } satisfies Message)
    if (data.type !== 'claim') return
    if (beats(data.claim, claim)) stop(onLost)
    // The other tab may have begun to listen only after our claim went out.
    else if (beats(claim, data.claim)) channel.postMessage({ type: 'claim', seat, claim } satisfies Message)
  }

  function followPage({ type }: Event): void {
    leaving = type === 'pagehide'
    if (leaving) removeNote()
    else renewNote()
  }

  channel.addEventListener('message', receive, { signal })
  addEventListener('pagehide', followPage, { signal })
  addEventListener('pageshow', followPage, { signal })
  document.addEventListener('resume', renewNote, { signal })
  document.addEventListener('visibilitychange', renewNote, { signal })
  renewNote()

  return {
    ready: request({ type: 'claim', seat, claim }, 'released', contested ? RELEASE_WAIT_MS : 0),
    release: () => stop(() => Promise.resolve()),
  }
}
