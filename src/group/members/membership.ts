import { randomBytes } from '@noble/hashes/utils.js'
import { Alarm, type Cancel } from '../../base/clock.ts'
import { toBase64Url } from '../../base/codecs.ts'
import type { MailboxClient } from '../../net/mailbox/client.ts'
import type { OnDemand } from '../../net/on-demand.ts'
import type { Platform } from '../../net/platform.ts'
import { StoreError } from '../../store/errors.ts'
import type { Replica } from '../../store/replica.ts'
import type { Setting } from '../../store/settings.ts'
import type { MailboxSync } from '../../sync/mailbox/mailbox-sync.ts'
import { MEMBERS_STORE } from '../../sync/reserved.ts'
import type { Progress } from '../../sync/transfers.ts'
import { GroupError } from '../errors.ts'
import type { MailboxCode } from '../mailbox-code.ts'
import type { PeerCode } from '../peer-code.ts'
import { deferred } from '../promises.ts'
import { closedError } from '../replicas.ts'
import { writeSecret, type Secret } from '../secret.ts'
import type { GroupState } from '../state.ts'
import type { Mailbox, Transport } from '../transport.ts'
import { bytesOf } from './card.ts'
import { Keyring } from './keyring.ts'
import type { DeviceKeys, Notice } from './notice.ts'
import { Roster } from './roster.ts'

const SEED_SETTING = 'key'
const SEED_BYTES = 32
const RETRY_MS = 8000
/** Each try at copying the frozen logs downloads them again. */
const SLOWEST_CARRY_RETRY_MS = 5 * 60_000
/** As long as the mailbox keeps a frozen box. */
const NOTICE_KEPT_MS = 365 * 86_400_000
/** Each takes a topic on every server. */
const MAX_SERVED_NOTICES = 16
const MAX_REMOVAL_TRIES = 20

/** What membership needs of the open group. */
export interface MembershipHost {
  readonly deviceId: string
  readonly deviceName: string
  readonly platform: Platform
  readonly servers: readonly string[]
  readonly mailbox: Mailbox | undefined
  /** It is loaded whenever the mailbox's code is. */
  readonly peerCode: OnDemand<PeerCode>
  readonly now: () => number
  readonly setting: Setting
  readonly transport: () => Transport | null
  /** Leaves the present secret's transport, and opens the given one's. */
  readonly connect: (secret: Secret | null) => void
  readonly replicaOf: (store: string) => Replica | undefined
  /** The ids of the other devices within reach. */
  readonly online: () => string[]
  readonly syncMembersWithPeers: () => Promise<unknown>
  readonly onChange: () => void
  readonly onCarry: (progress: Progress | null) => void
}

/** Keeps this device on the group's newest secret, and removes others. docs/architecture.md has the rules. */
export class Membership {
  readonly roster: Roster
  /** As last connected, or as ended by this device's removal. */
  secret: Secret
  removed = false
  /** Set while this device's card is held up because the code for its keys was not there at the start. */
  isLate = false
  /** Resolves once the latest try at reading the keys has ended, and the card is written if it went well. */
  entered: Promise<unknown> = Promise.resolve()
  readonly #host: MembershipHost
  readonly #keyring: Keyring
  readonly #members: Replica
  readonly #state: GroupState
  readonly #keys = deferred<DeviceKeys | null>()
  readonly #keysRetry: Alarm
  readonly #carryRetry: Alarm
  readonly #boxes = new Set<MailboxClient>()
  readonly #stopServing: Cancel[] = []
  #following: Promise<void> | null = null
  #carrying: { readonly to: MailboxSync; readonly done: Promise<void> } | null = null
  #carryRetryMs = RETRY_MS
  #removals: Promise<unknown> = Promise.resolve()
  #closed = false

  constructor(passed: Secret, state: GroupState, members: Replica, host: MembershipHost) {
    this.#host = host
    this.#members = members
    this.#state = state
    this.#keyring = new Keyring(state, passed)
    this.roster = new Roster(members, state, host.now)
    this.secret = this.#keyring.current
    this.#keysRetry = new Alarm(host.platform.clock)
    this.#carryRetry = new Alarm(host.platform.clock)
    // Storage may be read late, or bring what another process has learnt.
    for (const replica of [state.replica, members]) {
      replica.onLoad(() => this.#follow())
      replica.subscribe(({ local }) => local || this.#follow())
    }
  }

  start(): void {
    this.#connect()
    this.isLate = !this.#host.peerCode.ifLoaded
    this.#host.peerCode.whenLoaded(() => this.#closed || this.#loadKeys())
  }

  /** Whether the roster has this device's card. A removal shuts out every device whose card it lacks. */
  get isListed(): boolean {
    return this.roster.pins(this.secret).has(this.#host.deviceId)
  }

  /** Resolves once no change of secret is under way. */
  async settled(): Promise<void> {
    while (this.#following) await this.#following
  }

  /** Says whether the notice ends the present secret. If so, nothing more is exchanged under that. */
  hear(text: string, source: 'slot' | 'topic'): boolean {
    if (this.#closed || this.#following || this.removed) return false
    const { peerCode, platform } = this.#host
    if (!peerCode.ifLoaded) {
      // Members say it again at each arrival, so a failed download loses nothing.
      void peerCode.load(platform.clock).then(() => peerCode.ifLoaded && this.hear(text, source))
      return false
    }
    const notice = peerCode.loaded.readNotice(this.secret, text, this.roster.pins(this.secret))
    if (!notice) return false
    this.#host.connect(null)
    this.#following = this.#obey(text, notice, source).finally(() => {
      this.#following = null
      this.#connect()
    })
    return true
  }

  /** Resolves once the present box holds what the frozen ones do. Rejects if that fails for now. */
  carry(): Promise<void> {
    const to = this.#host.transport()?.mailbox
    if (!to) return Promise.resolve()
    if (this.#carrying?.to === to) return this.#carrying.done
    const carrying = { to, done: this.#carry(to) }
    this.#carrying = carrying
    carrying.done.catch(() => {
      if (this.#carrying !== carrying || this.#closed) return
      this.#carrying = null
      this.#carryRetry.set(this.#carryRetryMs, () => void this.carry().catch(() => {}))
      this.#carryRetryMs = Math.min(2 * this.#carryRetryMs, SLOWEST_CARRY_RETRY_MS)
    })
    return carrying.done
  }

  /** Call when the server is reached again. One that has lost a notice would keep those away on the old secret. */
  repost(): void {
    for (const { secret, notice, at } of this.#keyring.past.slice(-MAX_SERVED_NOTICES)) {
      if (this.#host.now() - at < NOTICE_KEPT_MS)
        this.#withBox(secret, (box) => box.postNotice(bytesOf(notice))).catch(() => {})
    }
  }

  /** A device that has never entered is in no notice, so any new secret shuts it out. */
  remove(deviceId: string, evenIfUnknown: boolean): Promise<void> {
    const wasMember = evenIfUnknown || this.#isMember(deviceId)
    const leastEpoch = this.secret.epoch + Number(evenIfUnknown)
    const removal = this.#removals.then(() => this.#remove(deviceId, wasMember, leastEpoch))
    this.#removals = removal.catch(() => {})
    return removal
  }

  close(): void {
    this.#closed = true
    this.#keys.resolve(null)
    this.#keysRetry.clear()
    this.#stop()
  }

  #stop(): void {
    this.#carryRetry.clear()
    this.#carryRetryMs = RETRY_MS
    for (const stop of this.#stopServing.splice(0)) stop()
    for (const box of this.#boxes) box.close()
  }

  #connect(): void {
    if (this.#closed) return
    const { servers, platform, connect, peerCode } = this.#host
    this.#stop()
    this.#keyring.remember()
    this.secret = this.#keyring.current
    this.removed = this.#keyring.removed
    connect(this.removed ? null : this.secret)
    if (this.removed) return this.#host.onChange()
    const stopWaiting = peerCode.whenLoaded(({ serveNotice }) => {
      for (const { secret, notice } of this.#keyring.past.slice(-MAX_SERVED_NOTICES))
        this.#stopServing.push(serveNotice(secret, notice, servers, platform))
    })
    this.#stopServing.push(stopWaiting)
    this.#follow()
    this.#enter()
    this.carry().catch(() => {})
  }

  #follow(): void {
    if (this.#closed || this.#following) return
    const isCurrent = writeSecret(this.#keyring.current) === writeSecret(this.secret)
    if (!isCurrent || this.#keyring.removed !== this.removed) return this.#connect()
    this.#keyring.remember()
    if (!this.removed) this.roster.tend(this.secret)
    this.#host.onChange()
  }

  #enter(): void {
    const { deviceId, deviceName: name } = this.#host
    void this.#keys.promise.then((keys) => {
      if (keys && !this.#closed && !this.removed)
        this.roster.enter(this.secret, deviceId, { name, ...keys.public })
    })
  }

  /** Keys that storage has not kept are never used: the others would pin them, and the next open would have others. */
  #loadKeys(): void {
    const { setting, deviceId, peerCode } = this.#host
    const { DeviceKeys } = peerCode.loaded
    const memo = this.#state.memo('keys')
    const isSeed = (stored = ''): boolean => bytesOf(stored).length === SEED_BYTES
    const read = setting(SEED_SETTING, (stored) =>
      isSeed(stored) ? stored : toBase64Url(randomBytes(SEED_BYTES)),
    ).then(
      (seed = '') => this.#keys.resolve(new DeviceKeys(bytesOf(seed), this.secret.group, deviceId, memo)),
      () => this.#closed || this.#keysRetry.set(RETRY_MS, () => this.#loadKeys()),
    )
    this.entered = read.then(() => (this.isLate = false))
  }

  async #obey(heard: string, heardNotice: Notice, source: 'slot' | 'topic'): Promise<void> {
    const { secret } = this
    // Anyone who held the old secret can speak on its topic, so the slot decides, if it can be reached.
    const inSlot =
      source === 'slot'
        ? heard
        : await this.#withBox(secret, (box) => box.postNotice(bytesOf(heard))).catch(() => heard)
    const winner = this.#host.peerCode.loaded.readNotice(secret, inSlot, this.roster.pins(secret))
    const [text, notice] = winner ? [inSlot, winner] : [heard, heardNotice]
    const keys = await this.#keys.promise
    if (!keys || this.#closed) return
    const next = keys.unwrap(secret, notice)
    if (next) this.roster.move(secret, next, notice)
    this.#keyring.end(secret, text, next, this.#host.now())
    if (next) this.roster.forget(secret)
  }

  async #carry(to: MailboxSync): Promise<void> {
    const { platform, replicaOf, onCarry: onProgress } = this.#host
    for (const { secret, next } of this.#keyring.past) {
      if (!this.roster.isCarriedTo(next)) await to.logOf(MEMBERS_STORE)?.read()
      if (this.roster.isCarriedTo(next)) continue
      const storeNames = (): string[] =>
        this.roster.storeNames().filter((store) => !this.roster.isCarriedTo(next, store))
      const onCopied = (store: string): void => this.roster.noteCarriedTo(next, store)
      await this.#withBox(secret, (frozen, { carry }) =>
        carry({ frozen, secret, to, platform, replicaOf, storeNames, onCopied, onProgress }),
      )
      this.roster.forget(secret)
      this.roster.noteCarriedTo(next)
    }
  }

  async #withBox<T>(
    { key }: Secret,
    action: (box: MailboxClient, code: MailboxCode) => Promise<T>,
  ): Promise<T> {
    const { mailbox, platform } = this.#host
    const code = mailbox?.code.ifLoaded
    if (!mailbox || !code) throw noMailbox()
    const box = code.openBox(code.mailboxUrlOf(mailbox.server), key, platform)
    this.#boxes.add(box)
    return action(box, code).finally(() => this.#boxes.delete(box))
  }

  #isMember(deviceId: string): boolean {
    const pins = this.roster.pins(this.secret)
    // A copy has the keys of the device that it was made from, so it can only go with that one.
    const isCopy = typeof deviceId === 'string' && pins.has(deviceId.replace(/-\d+$/, ''))
    return (
      deviceId !== this.#host.deviceId &&
      (pins.has(deviceId) || (!isCopy && this.#host.online().includes(deviceId)))
    )
  }

  async #remove(deviceId: string, wasMember: boolean, leastEpoch: number): Promise<void> {
    const { transport: transportNow, syncMembersWithPeers, mailbox } = this.#host
    for (let tries = 0; tries < MAX_REMOVAL_TRIES; tries++) {
      await this.settled()
      if (this.#closed) throw closedError()
      if (this.removed) throw removedError()
      const transport = transportNow()
      if (!mailbox || !transport?.mailbox) throw noMailbox(mailbox && new Error('Its script has not loaded'))
      const { isRefusal } = mailbox.code.loaded
      try {
        // A full box still takes a notice, and the round has read the roster before its upload is refused.
        const round = transport.mailbox.round(MEMBERS_STORE).catch((error: unknown) => {
          if (!isRefusal(error, 'full')) throw error
        })
        await Promise.all([round, syncMembersWithPeers()])
        if (transport !== transportNow()) continue
        if (this.#isMember(deviceId) || this.secret.epoch < leastEpoch) {
          wasMember = true
          await this.#postNotice(transport, transport.mailbox, deviceId)
          continue
        }
      } catch (cause) {
        if (transport !== transportNow() || isRefusal(cause, 'conflict', 'frozen')) continue
        throw cause instanceof StoreError ? cause : noMailbox(cause)
      }
      if (!wasMember)
        throw new GroupError('UNKNOWN_MEMBER', `No other device of the group has the id ${String(deviceId)}`)
      // It is removed either way, and whoever comes next goes on copying.
      return this.carry().catch(() => {})
    }
    throw noMailbox(new Error('Other changes keep coming first'))
  }

  async #postNotice(transport: Transport, mailbox: MailboxSync, removed: string): Promise<void> {
    const { deviceId, deviceName: name, online } = this.#host
    const keys = await Promise.race([this.#keys.promise, Promise.resolve(null)])
    if (!keys || !this.#members.loaded())
      throw new StoreError('STORAGE_FAILED', 'Storage is failing, so this device cannot remove another')
    const staying = this.roster.pins(this.secret).set(deviceId, { name, ...keys.public })
    const keyless = online().filter((id) => id !== removed && !staying.has(id))
    staying.delete(removed)
    // A device that has just entered must not be left out, so the notice counts only if the roster is as we read it.
    const log = mailbox.logOf(MEMBERS_STORE)
    const unlessMoved = log?.head === undefined ? undefined : { log: log.name, after: log.head }
    const winner = await mailbox.client.postNotice(
      keys.writeNotice(this.secret, staying, keyless),
      unlessMoved,
    )
    if (transport !== this.#host.transport()) return
    transport.mesh.tell(this.#host.peerCode.loaded.newsOf(winner))
    if (!this.hear(winner, 'slot')) throw new Error('The slot holds a notice that this device cannot verify')
    if (keyless.length > 0) console.warn(`Tandem has no keys of ${keyless.join(', ')}. Invite them again.`)
  }
}

export function removedError(): GroupError {
  return new GroupError('REMOVED', 'This device was removed from the group')
}

function noMailbox(cause?: unknown): GroupError {
  const reason = cause instanceof Error ? cause.message : 'Open the group with `mailbox: true` and a server'
  return new GroupError('NO_MAILBOX', `Removing a device needs the mailbox. ${reason}`, { cause })
}
