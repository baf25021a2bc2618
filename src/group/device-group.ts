import type { Cancel, Clock } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'
import { connectionTo } from '../net/connection-to.ts'
import type { Connection } from '../net/connection.ts'
import { openingOf } from '../net/copies.ts'
import { shortName, type Mismatch } from '../net/greeting.ts'
import type { Channel } from '../net/link/channel.ts'
import type { Link } from '../net/link/link.ts'
import type { Platform } from '../net/platform.ts'
import { signalUrlOf } from '../net/servers.ts'
import { hasCode, type StoreError } from '../store/errors.ts'
import type { Replica } from '../store/replica.ts'
import { settingOf } from '../store/settings.ts'
import type { StoreStorage } from '../store/storage/storage.ts'
import type { Value } from '../store/types.ts'
import { MESSAGE_LANE, MEMBERS_STORE } from '../sync/reserved.ts'
import type { Flow } from '../sync/store-sync.ts'
import { MEMBER_BUDGET_BYTES, type Budget, type Progress } from '../sync/transfers.ts'
import { keepLoading, type GroupCode } from './code.ts'
import { Erasure } from './erasure.ts'
import { GroupError } from './errors.ts'
import { handOver, unlessFailing } from './hand-over.ts'
import {
  INTERNAL,
  type Contact,
  type InternalGroup,
  type InternalGroupOptions,
  type SharedStore,
} from './internal.ts'
import { Membership, removedError } from './members/membership.ts'
import { Messages } from './messages/messages.ts'
import { OpenStores } from './open-stores.ts'
import { checkStoreName } from './options.ts'
import { Overview } from './overview.ts'
import type { PeerCode } from './peer-code.ts'
import { deferred } from './promises.ts'
import { closedError, Replicas } from './replicas.ts'
import { writeSecret, type Secret } from './secret.ts'
import { OpenStore } from './shared-store.ts'
import { Signs } from './messages/signs.ts'
import { GroupState } from './state.ts'
import { Transport, type Mailbox } from './transport.ts'
import type { Group, Peer, Store } from './types.ts'

/** For each store that a stranger shares, and for all unfinished transfers. The longest match takes far less. */
const STRANGER_BYTES = 4 * 1024 * 1024

interface Settings extends InternalGroupOptions, GroupCode {
  readonly deviceId: string
  readonly platform: Platform
  readonly storage: StoreStorage
}

/** This device's part in a group: its stores, its connections, and the sync between the two. */
export class DeviceGroup implements InternalGroup {
  readonly [INTERNAL] = this
  readonly deviceId: string
  readonly deviceName: string
  readonly clock: Clock
  readonly #passed: Secret
  readonly #settings: Settings
  readonly #servers: readonly string[]
  readonly #mailbox: Mailbox | undefined
  readonly #now: () => number
  readonly #erasure: Erasure
  readonly #replicas: Replicas
  readonly #budget: Budget
  readonly #overview: Overview
  readonly #messages = new Messages()
  readonly #signs = new Signs()
  readonly #stores: OpenStores
  readonly #listeners = new Listeners()
  readonly subscribe = this.#listeners.add
  readonly #carrySteps = new Listeners<Progress | null>()
  readonly onCarry = this.#carrySteps.add
  /** What it downloads as it opens. */
  readonly #code: GroupCode[keyof GroupCode] | undefined
  readonly #stopLoading: Cancel | undefined
  #state: GroupState | undefined
  #membership: Membership | undefined
  /** Null while a removal is being followed, and once this device is removed or closed. */
  #transport: Transport | null = null
  /** Set if a later version has written the group's state, which may hold a secret that we cannot read. */
  #refusal: StoreError | undefined
  #urgent = false
  #closing: Promise<void> | null = null

  static async open(secret: Secret, settings: Settings): Promise<DeviceGroup> {
    const group = new DeviceGroup(secret, settings)
    if (settings.bare) group.#connect(secret)
    else await group.#join().catch((error: unknown) => group.#stayOut(error))
    group.#erasure.onErased(() => void group.#closeOnce(false))
    return group
  }

  private constructor(secret: Secret, settings: Settings) {
    const { deviceId, platform, mailboxCode, servers = [], now = Date.now } = settings
    this.deviceId = deviceId
    this.clock = platform.clock
    this.deviceName = shortName(settings.deviceName ?? '')
    this.#passed = secret
    this.#settings = settings
    this.#servers = servers.map(signalUrlOf)
    this.#mailbox = settings.mailbox && servers[0] ? { server: servers[0], code: mailboxCode } : undefined
    this.#now = now
    this.#stores = new OpenStores(settings.peerCode, () => this.#listeners.emit())
    const maxBytes = settings.relayOnly ? STRANGER_BYTES : undefined
    this.#budget = { bytes: maxBytes ?? MEMBER_BUDGET_BYTES, used: 0 }
    this.#erasure = new Erasure(settings.storage, secret.group, platform)
    const storage = this.#erasure.guarded
    this.#replicas = new Replicas({ deviceId, storage, now, clock: this.clock, maxBytes }, () =>
      this.#report(),
    )
    this.#overview = new Overview(deviceId, now, {
      server: servers.length > 0,
      mailbox: Boolean(this.#mailbox),
    })
    // Now, not at the first link: by then a phone may be in a tunnel, and some browsers remember a failed import.
    const canMeet = servers.length > 0 || platform.openTabSocket
    this.#code = canMeet ? (this.#mailbox?.code ?? settings.peerCode) : undefined
    this.#stopLoading = this.#code && keepLoading(this.#code, this.clock)
  }

  readonly peers: Group['peers'] = () => this.#overview.peers
  readonly members: Group['members'] = () => this.#overview.members
  readonly storeNames: Group['storeNames'] = () => this.#overview.storeNames
  readonly status: Group['status'] = () => this.#overview.status
  readonly onMessage: Group['onMessage'] = (topic, listener) => this.#messages.listen(topic, listener)

  readonly send: Group['send'] = (topic, value, options) => {
    this.#checkOpen()
    const others = this.#connections.filter(({ greeting }) => greeting.id !== this.deviceId)
    this.#messages.send(others, topic, value, options)
  }

  secret(): string {
    return writeSecret(this.#membership?.secret ?? this.#passed)
  }

  async openStore<Schema = Record<string, Value>>(name: string): Promise<Store<Schema>> {
    return (await this.openShared(name)).store as Store<unknown> as Store<Schema>
  }

  async openShared(name: string, flow: Flow = 'auto'): Promise<SharedStore> {
    checkStoreName(name)
    this.#checkOpen()
    return this.#stores.openOnce(name, () =>
      this.#openReplica(`/${name}`).then((replica) => this.#share(name, replica, flow)),
    )
  }

  sharedStores(): readonly SharedStore[] {
    return this.#stores.shown
  }

  eraseShared(name: string): Promise<void> {
    return this.#stores.drop(name, () => {
      this.#transport?.mailbox?.detach(name)
      this.#listeners.emit()
      return this.#replicas.erase(`${this.#passed.group}/${name}`)
    })
  }

  openPrivateStore(name: string): Promise<Replica> {
    return this.#openReplica(`#${name}`)
  }

  synced(): Promise<string[]> {
    return this.#synced(MEMBERS_STORE)
  }

  async remove(deviceId: string, evenIfUnknown = false): Promise<void> {
    this.#checkOpen()
    if (!this.#membership) throw new GroupError('NO_MAILBOX', 'This group keeps no members')
    if (this.#awaitsMailbox) await this.#loadMailbox()
    await this.#membership.remove(deviceId, evenIfUnknown)
  }

  shutOut(deviceId: string): Promise<void> {
    return this.remove(deviceId, true)
  }

  showSign(sign: string, shown: boolean): void {
    this.#signs.set(sign, shown)
    this.#signs.tell(this.#connections)
  }

  showsSign(deviceId: string, sign: string): boolean {
    return this.#showing(deviceId, sign) !== undefined
  }

  pathTo(deviceId: string, sign: string): Pick<Peer, 'path' | 'rttMs'> {
    const connection = this.#showing(deviceId, sign)
    return { path: connection?.path ?? 'none', rttMs: connection?.timing?.rttMs ?? null }
  }

  contact(deviceId: string, store: string): Contact | null {
    const connection = this.#showing(deviceId, store)
    if (!connection || this.#transport?.mesh.yieldsId) return null
    const caughtUp = this.#stores.get(store)?.sync.peerAt(connection)?.caughtUp ?? false
    return { caughtUp, offsetMs: connection.timing?.offsetMs ?? null }
  }

  adopt(link: Link, code?: PeerCode): void {
    if (code) this.#settings.peerCode.provide(code)
    if (this.#transport) this.#transport.mesh.adopt(link, { path: 'direct' })
    else link.close()
  }

  reachesServer(): boolean {
    return this.#transport?.mesh.reachesServer ?? false
  }

  mismatch(): Mismatch | null {
    return this.#transport?.mesh.mismatch ?? null
  }

  setUrgent(urgent: boolean): void {
    this.#urgent = urgent
    this.#transport?.mesh.setUrgent(urgent)
  }

  get closed(): boolean {
    return this.#closing !== null
  }

  close(): Promise<void> {
    return this.#closeOnce(true)
  }

  #closeOnce(handsOver: boolean): Promise<void> {
    if (this.#closing) return this.#closing
    // Set first, since closing tells the listeners before its first wait, and one of them may close the group too.
    const closing = deferred<void>()
    this.#closing = closing.promise
    this.#close(handsOver).then(
      () => closing.resolve(),
      (error: unknown) => closing.reject(error),
    )
    return this.#closing
  }

  async erase(): Promise<void> {
    await this.close()
    const remembered =
      this.#state?.replica.entries('stored/').map(([key]) => key.slice('stored/'.length)) ?? []
    const named = this.storeNames().map((name) => `/${name}`)
    await this.#erasure.erase([...named, ...remembered].map((name) => this.#passed.group + name))
  }

  get #connections(): readonly Connection[] {
    return this.#transport?.mesh.connections ?? []
  }

  get #awaitsMailbox(): boolean {
    return this.#mailbox !== undefined && !this.#mailbox.code.ifLoaded
  }

  #loadMailbox(): Promise<void> {
    return this.#settings.mailboxCode.load(this.clock)
  }

  #showing(deviceId: string, sign: string): Connection | undefined {
    const showing = this.#connections.filter((connection) => this.#signs.shows(connection, sign))
    return connectionTo(deviceId, showing)
  }

  #checkOpen(): void {
    if (this.closed) throw closedError()
    if (this.#refusal) throw this.#refusal
  }

  /** `openGroup` still resolves, since programs expect `NEWER_FORMAT` from `openStore`. */
  #stayOut(error: unknown): void {
    if (!hasCode(error, 'NEWER_FORMAT')) throw error
    this.#refusal = error
    this.#report()
  }

  /** `name` starts with `/` for a shared store, `#` for a private one and `!` for the group's state. */
  async #openReplica(name: string): Promise<Replica> {
    this.#checkOpen()
    if (!this.#settings.storage.names && this.#state && !this.#state.replica.get(`stored/${name}`))
      this.#state.write(`stored/${name}`, true)
    return this.#replicas.open(this.#passed.group + name)
  }

  async #join(): Promise<void> {
    const { deviceId, deviceName } = this
    const { platform, storage, preload, peerCode } = this.#settings
    const opening = Promise.all([this.#openReplica('!state'), this.#openReplica(`/${MEMBERS_STORE}`)])
    const next = preload
      ? [...preload.shared.map((name) => `/${name}`), ...preload.private.map((name) => `#${name}`)]
      : []
    // Whoever opens such a store hears of its failure.
    void Promise.allSettled(next.map((name) => this.#openReplica(name)))
    const [state, members] = await opening
    this.#state = new GroupState(state)
    const { sync } = this.#share(MEMBERS_STORE, members, 'auto')
    this.#membership = new Membership(this.#passed, this.#state, members, {
      deviceId,
      deviceName,
      platform,
      servers: this.#servers,
      mailbox: this.#mailbox,
      peerCode,
      now: this.#now,
      setting: settingOf(storage, this.clock),
      transport: () => this.#transport,
      connect: (secret) => this.#connect(secret),
      replicaOf: (store) => this.#stores.get(store)?.replica,
      online: () => this.peers().flatMap(({ id, path }) => (path === 'none' ? [] : [id])),
      syncMembersWithPeers: async () => this.#transport?.mesh.discovered.then(() => sync.synced()),
      onChange: () => this.#report(true),
      onCarry: (progress) => this.#carrySteps.emit(progress),
    })
    this.#membership.start()
  }

  #share(name: string, replica: Replica, flow: Flow): OpenStore {
    this.#checkOpen()
    const store = new OpenStore(name, replica, {
      flow,
      syncWith: (context, connection) => this.#settings.peerCode.loaded.syncWith(context, connection),
      deviceId: this.deviceId,
      budget: this.#budget,
      clock: this.clock,
      state: this.#state,
      synced: () => this.#synced(name),
      hurry: () => {
        this.#checkOpen()
        if (this.#membership?.removed) throw removedError()
        this.#transport?.mailbox?.logOf(name)?.uploadNow()
      },
    })
    this.#stores.add(store)
    store.sync.flowChanges.add(() => this.#mail(store))
    this.#mail(store)
    this.#follow()
    return store
  }

  /** Only a store that syncs by itself is named to the group, and kept in the mailbox. */
  #mail(store: OpenStore): void {
    const mailbox = this.#transport?.mailbox
    if (store.sync.flow !== 'auto') return mailbox?.detach(store.name)
    if (store.name !== MEMBERS_STORE) this.#membership?.roster.addStore(store.name)
    mailbox?.attach(store)
    this.#report(true)
  }

  #connect(secret: Secret | null): void {
    const { storage, platform, relayOnly, peerCode } = this.#settings
    const before = this.#transport
    this.#transport = null
    before?.close()
    if (secret) {
      this.#transport = new Transport({
        secret: secret.key,
        device: { id: this.deviceId, name: this.deviceName },
        opening: openingOf(storage),
        servers: this.#servers,
        mailbox: this.#mailbox,
        code: peerCode,
        now: this.#now,
        platform: relayOnly ? { ...platform, dial: null } : platform,
        stranger: relayOnly,
        onMessage: (connection, channel, lane, bytes) => this.#receive(connection, channel, lane, bytes),
        onNotice: (notice, source) => this.#membership?.hear(notice, source) ?? false,
        onMailbox: () => this.#report(),
        onLateMailbox: () => {
          for (const store of this.#stores.all()) this.#mail(store)
          this.#membership?.carry().catch(() => {})
        },
        onReached: () => this.#membership?.repost(),
        onChange: () => this.#follow(),
        onTiming: () => this.#report(),
      })
      if (this.#urgent) this.#transport.mesh.setUrgent(true)
    }
    this.#follow()
    for (const store of this.#stores.all()) {
      if (this.#membership?.removed) store.delivery.fail(removedError())
      else if (secret) this.#mail(store)
    }
  }

  /** Begins again if the secret changes meanwhile. */
  async #synced(name: string): Promise<string[]> {
    if (this.#awaitsMailbox) await this.#loadMailbox()
    for (;;) {
      await this.#membership?.settled()
      this.#checkOpen()
      const [transport, store] = [this.#transport, this.#stores.get(name)]
      if (!transport || !store) return []
      const { mesh, mailbox } = transport
      const round = async (): Promise<void> => {
        await mailbox?.round(name)
        await this.#membership?.carry()
        await mailbox?.logOf(MEMBERS_STORE)?.read()
      }
      await Promise.all([mesh.discovered, mailbox && unlessFailing(this.clock, mailbox, round())])
      const ids = await store.sync.synced()
      if (transport === this.#transport || this.closed) return ids
    }
  }

  #receive(connection: Connection, channel: Channel, lane: number, bytes: Uint8Array): void {
    if (lane !== MESSAGE_LANE) this.#stores.receive(connection, channel, lane, bytes)
    else if (this.#signs.receive(connection, bytes)) this.#listeners.emit()
    else this.#messages.receive(connection.greeting.id, bytes)
  }

  #follow(): void {
    const connections = this.#connections
    this.#signs.tell(connections)
    this.#stores.follow(connections)
    this.#report()
  }

  #report(rosterChanged = false): void {
    const [transport, membership] = [this.#transport, this.#membership]
    this.#overview.update({
      transport,
      membership,
      rosterChanged,
      saving: this.#replicas.saving,
      closed: this.closed,
      isOutdated: this.#refusal !== undefined,
    })
    this.#listeners.emit()
  }

  async #close(handsOver: boolean): Promise<void> {
    const stores = [...this.#stores.all()]
    for (const { sync, replica } of stores) {
      sync.stopTaking()
      if (!handsOver) replica.refuseWrites()
    }
    const closeStores = (): Promise<unknown> => this.#replicas.close(this.#state?.replica)
    const [membership, code, hasMailbox] = [this.#membership, this.#code, Boolean(this.#mailbox)]
    const transport = (): Transport | null => this.#transport
    const handing =
      handsOver &&
      handOver({ clock: this.clock, transport, membership, code, hasMailbox, stores, closeStores })
    if (handing) await handing
    this.#stopLoading?.()
    this.#membership?.close()
    this.#erasure.close()
    this.#connect(null)
    for (const { sync } of stores) sync.close()
    await closeStores()
    for (const store of stores) store.close(closedError())
    await this.#replicas.close()
  }
}
