import { openInternalGroup } from '../../../group/open-internal-group.ts'
import { createSecret } from '../../../group/secret.ts'
import { acceptInvite, offerInvite } from '../../../pairing/invite/exchange.ts'
import { createInvite } from '../../../pairing/invite/token.ts'
import { memoryStorage } from '../../../store/storage/memory.ts'
import { SERVER, type SimulatedHost, type SimulatedNetwork } from '../../../testing/simulated-network.ts'
import { blankDraft } from '../../notes/draft.ts'
import { NoteEditor } from '../../notes/edits.ts'
import { asLine, isShown, readNotes } from '../../notes/note.ts'
import { withName } from '../../profile/profile.ts'
import { memoryArea } from '../../storage/testing/memory-item.ts'
import { isStillOpen, keepPairing, ownDevice, pairingsIn, termsOf } from '../admission.ts'
import { Hub } from '../hub.ts'
import { addInvite, type Invite } from '../invites.ts'
import type { OpenRoom } from '../open-room.ts'
import { openRecords, refreshRecords, type Records } from '../records.ts'
import { listed, type Room } from '../room.ts'

/** One browser's storage, and its open tabs. Timers must be fake. */
export class Browser {
  readonly network: SimulatedNetwork
  readonly mailbox: boolean
  readonly area: ReturnType<typeof memoryArea>
  readonly disk = memoryStorage()
  /** Who has claimed each invite. */
  readonly claims = new Map<string, string>()
  readonly tabs: Tab[] = []

  constructor(network: SimulatedNetwork, { mailbox = true, stored = {} } = {}) {
    this.network = network
    this.mailbox = mailbox
    this.area = memoryArea(stored)
  }

  openTab(name?: string): Tab {
    const tab = new Tab(this)
    if (name) tab.records.profile.update((profile) => withName(profile, name))
    this.tabs.push(tab)
    return tab
  }
}

/** What the app runs on every screen, and what its buttons do. */
export class Tab {
  readonly browser: Browser
  readonly records: Records
  readonly hub: Hub
  readonly #host: SimulatedHost
  readonly #offers = new Map<string, { close(): void }>()
  readonly #closing = new AbortController()

  constructor(browser: Browser) {
    const platform = (this.#host = browser.network.addHost({ webrtc: false }))
    this.browser = browser
    this.records = openRecords(browser.area)
    this.hub = new Hub({
      records: this.records,
      clock: platform.clock,
      openGroup: (options) =>
        openInternalGroup({
          ...options,
          platform,
          servers: [SERVER],
          mailbox: browser.mailbox,
          storage: browser.disk,
        }),
      onLeft: () => {},
    })
    const stop = this.records.invites.subscribe(() => this.#answerInvites())
    // Stands for the storage event, which comes late.
    const timer = setInterval(() => refreshRecords(this.records), 300)
    this.#closing.signal.addEventListener('abort', () => (stop(), clearInterval(timer)))
    this.#answerInvites()
  }

  get rooms(): Room[] {
    return listed(this.records.rooms.all())
  }

  /** The room used last, unless one is named. Throws unless it is open. */
  room(id = this.rooms[0]?.id ?? ''): OpenRoom {
    const state = this.hub.stateOf(id)
    if (typeof state === 'string') throw new Error(`The room ${id} is ${state}`)
    return state
  }

  invite(room?: string, person?: string): Invite {
    const secret = this.records.rooms.get(room)?.secret ?? createSecret()
    return addInvite(this.records.invites, { token: createInvite(), secret, room, person }, Date.now())
  }

  /** Resolves to the room's id, or to why the screen says that there is none. */
  async join(
    { token }: Pick<Invite, 'token'>,
    device = ownDevice(this.records),
  ): Promise<{ room?: string; problem?: string }> {
    const givingUp = new AbortController()
    try {
      const pairing = await acceptInvite({
        invite: token,
        servers: [SERVER],
        platform: this.#host,
        device,
        known: () => pairingsIn(this.records.rooms.all()),
        signal: AbortSignal.any([givingUp.signal, this.#closing.signal]),
        onDelay: (cause) => givingUp.abort(cause),
      })
      return { room: keepPairing(this.records, pairing, { role: 'joiner', now: Date.now(), invite: token }) }
    } catch (error) {
      return { problem: String(givingUp.signal.reason ?? (error as { code: string }).code) }
    }
  }

  addNote(room: string, text: string): void {
    const { stores, person } = this.room(room)
    const draft = blankDraft()
    if (stores)
      new NoteEditor(stores.notes.store, person, Date.now).save({ ...draft, title: { ...draft.title, text } })
  }

  /** Their titles. None while the room is opening. */
  notesIn(room: string): string[] {
    const state = this.hub.stateOf(room)
    const notes = typeof state === 'string' || !state.stores ? [] : readNotes(state.stores.notes.store)
    return notes
      .filter(isShown)
      .map(({ title }) => asLine(title))
      .sort()
  }

  forget(id: string): void {
    this.records.rooms.update(id, (room) => ({ ...room, leaving: true }))
  }

  /** Nothing more leaves the page, and none of its timers run. */
  kill(): void {
    this.browser.tabs.splice(this.browser.tabs.indexOf(this), 1)
    this.#host.crash()
    this.#closing.abort()
    for (const offer of this.#offers.values()) offer.close()
    void this.hub.close()
  }

  #answerInvites(): void {
    const { claims } = this.browser
    for (const invite of this.records.invites.all()) {
      if (this.#offers.has(invite.id)) continue
      const claim = async (key: string): Promise<boolean> => {
        if (invite.screen) return isStillOpen(this.records, invite.id, Date.now())
        if (!claims.has(invite.id) && isStillOpen(this.records, invite.id, Date.now()))
          claims.set(invite.id, key)
        return claims.get(invite.id) === key
      }
      const terms = termsOf(this.records, invite, Date.now)
      const where = { servers: [SERVER], platform: this.#host, spent: true }
      this.#offers.set(invite.id, offerInvite({ ...terms, ...where, invite: invite.token, claim }))
    }
  }
}
