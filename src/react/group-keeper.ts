import { Alarm, systemClock, type Cancel } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'
import { GroupError } from '../group/errors.ts'
import { internalOf } from '../group/internal.ts'
import { openGroup } from '../group/open-group.ts'
import { defaultStorage } from '../group/open-with.ts'
import { within } from '../group/promises.ts'
import { closedError } from '../group/replicas.ts'
import type { Group, GroupOptions, Store } from '../group/types.ts'
import { realPlatform } from '../net/platform.ts'
import { StoreError } from '../store/errors.ts'
import { settingOf } from '../store/settings.ts'
import type { StoreStorage } from '../store/storage/storage.ts'
import { isSameGroup, KeptSecrets } from './kept-secrets.ts'
import { lease } from './lease.ts'

const STORAGE_PATIENCE_MS = 5000
const RETRY_MS = 2000

export type Failure = GroupError | StoreError

/** With no secret, the group is the one that storage keeps. */
export interface KeeperOptions extends Omit<GroupOptions, 'secret' | 'storage'> {
  readonly secret?: string | undefined
}

/** It is replaced whole, so that no render sees one group with another's stores. */
export interface Held {
  readonly group: Group | undefined
  readonly stores: ReadonlyMap<string, Store>
  readonly error: Failure | null
}

export const NOTHING_HELD: Held = { group: undefined, stores: new Map(), error: null }

/** For what a program's own storage may throw. */
export function asFailure(cause: unknown): Failure {
  if (cause instanceof GroupError || cause instanceof StoreError) return cause
  return new StoreError('STORAGE_FAILED', `Storage is failing: ${String(cause)}`, { cause })
}

/** A provider's group and stores. It follows the options and the kept secret, which any tab may change. */
export class GroupKeeper {
  /** Nothing is opened or read until this effect runs, so a keeper may be made in any render. */
  readonly run = lease(() => this.#start())
  readonly #listeners = new Listeners()
  readonly subscribe = this.#listeners.add
  held = NOTHING_HELD
  options: KeeperOptions
  readonly #name: string
  readonly #storage: StoreStorage
  readonly #secrets: KeptSecrets
  readonly #retry = new Alarm(systemClock)
  /** A name for each component that uses a store. */
  readonly #wanted: string[] = []
  /** Null unless it runs. */
  #tabs: BroadcastChannel | null = null
  /** The options of the group that is held, as text. */
  #openedWith: string | undefined
  #following = Promise.resolve()
  #chores: Promise<unknown> = Promise.resolve()

  constructor(options: KeeperOptions, name: string, storage = defaultStorage(systemClock)) {
    this.options = options
    this.#name = name
    this.#storage = storage
    this.#secrets = new KeptSecrets(async (key, change) => {
      const answer = settingOf(storage, systemClock)(key, change)
      const stored = await within(systemClock, STORAGE_PATIENCE_MS, answer)
      if (stored === undefined) throw new StoreError('STORAGE_FAILED', 'Storage does not answer')
      return stored
    }, name)
  }

  configure(options: KeeperOptions): void {
    const changed = JSON.stringify(options) !== JSON.stringify(this.options)
    this.options = options
    if (changed) void this.#follow()
  }

  /** Has the store open in this group and in any that follows, until the result is called. */
  want(name: string): Cancel {
    this.#wanted.push(name)
    this.#openStore(name)
    return () => void this.#wanted.splice(this.#wanted.indexOf(name), 1)
  }

  /** The group, once what is under way has ended. Rejects with the cause if there is none. */
  async opened(): Promise<Group> {
    // A child's effect runs before its provider's.
    await Promise.resolve()
    await this.#following
    if (this.held.group) return this.held.group
    throw this.held.error ?? closedError()
  }

  /** Moves this device, in all its tabs, to that group. With `bring`, the entries of the present one go along. */
  async enter(secret: string, bring: boolean): Promise<Group> {
    // It may be the group that was just signed out of.
    await this.#chores
    const before = internalOf(await this.opened())
    await this.#secrets.enter(secret, bring)
    await this.#announce()
    const group = await this.opened()
    if (!isSameGroup(secret, group.secret()))
      throw this.held.error ?? new GroupError('ABORTED', 'Another tab has moved to another group meanwhile')
    // The last group took writes until the swap, and they are copied from storage.
    if (bring)
      await this.#doChores(() =>
        Promise.all(before?.sharedStores().map(({ replica }) => replica.saved()) ?? []),
      )
    return group
  }

  #start(): Cancel {
    const follow = (): void => void this.#follow()
    const tabs = (this.#tabs = new BroadcastChannel(`tandem provider ${this.#name}`))
    tabs.addEventListener('message', follow)
    // A frozen tab may have missed a message.
    const stopWaking = realPlatform([]).onWake(follow)
    follow()
    // What fails here stays listed for the next start.
    if (this.options.secret === undefined) this.#doChores().catch(() => {})
    return () => {
      this.#tabs = null
      tabs.close()
      stopWaking()
      this.#retry.clear()
      this.#hold(NOTHING_HELD)
    }
  }

  #announce(): Promise<void> {
    this.#tabs?.postMessage(null)
    return this.#follow()
  }

  /** One at a time. Never rejects. */
  #follow(): Promise<void> {
    this.#following = this.#following
      .then(() => this.#catchUp())
      .catch((cause: unknown) => {
        if (!this.#tabs) return
        this.#fail(cause)
        this.#retry.set(RETRY_MS, () => void this.#follow())
      })
    return this.#following
  }

  async #catchUp(): Promise<void> {
    const [run, given] = [this.#tabs, this.options]
    if (!run) return
    const options = { ...given, secret: given.secret ?? (await this.#secrets.read()).secret }
    if (JSON.stringify(options) === this.#openedWith) return this.#review()

    // The last group stays on screen until the next one and its stores are ready.
    const group = await openGroup({ ...options, storage: this.#storage })
    const stores = new Map<string, Store>()
    const open = async (name: string): Promise<unknown> => stores.set(name, await group.openStore(name))
    await Promise.allSettled(this.#wanted.map(open))
    if (run !== this.#tabs) return close(group)

    if (given.secret === undefined) {
      const erase = group.erase.bind(group)
      group.erase = () => this.#signOut(group, erase)
    }
    const internal = internalOf(group)
    internal?.subscribe(() => {
      if (group !== this.held.group) return
      if (internal.closed) void this.#follow()
      this.#listeners.emit()
    })
    this.#openedWith = JSON.stringify(options)
    this.#hold({ group, stores, error: null })
    for (const name of this.#wanted) this.#openStore(name)
  }

  /** The group is still the right one. Opened again after an erase, it would fetch all its data back. */
  #review(): void {
    const { group, error } = this.held
    if (internalOf(group)?.closed) return this.#hold({ ...NOTHING_HELD, error: closedError() })
    if (group && error?.code === 'STORAGE_FAILED') this.#hold({ ...this.held, error: null })
    for (const name of this.#wanted) this.#openStore(name)
  }

  #openStore(name: string): void {
    const { group, stores } = this.held
    if (!group || stores.has(name)) return
    group.openStore(name).then(
      (store) => {
        if (group === this.held.group)
          this.#hold({ ...this.held, stores: new Map(this.held.stores).set(name, store) })
      },
      (cause: unknown) => {
        if (group === this.held.group && !internalOf(group)?.closed) this.#fail(cause)
      },
    )
  }

  async #signOut(group: Group, erase: () => Promise<void>): Promise<void> {
    await this.#secrets.signOut(group.secret())
    // Begun before anyone sees the next group, since `enter` must wait for it.
    const moved = this.#announce()
    await this.#doChores(() => moved.then(erase))
  }

  /** Erases and copies what the setting lists, so it also finishes what a closed page left half done. */
  #doChores(first?: () => Promise<unknown>): Promise<void> {
    const done = this.#chores.then(first).then(async () => {
      const { secret: present, erasing, bringing } = await this.#secrets.read()
      const open = (secret: string): Promise<Group> => openGroup({ secret, storage: this.#storage })
      for (const secret of erasing) {
        await (await open(secret)).erase()
        await this.#secrets.noteDone('erasing', secret)
      }
      for (const secret of bringing) {
        const to = await this.opened()
        if (!isSameGroup(present, to.secret())) return
        const from = await open(secret)
        await copyEntries(from, to).finally(() => close(from))
        await this.#secrets.noteDone('bringing', secret)
      }
    })
    this.#chores = Promise.allSettled([done])
    return done
  }

  #fail(cause: unknown): void {
    const error = asFailure(cause)
    if (error.message === this.held.error?.message) return
    console.warn('Tandem cannot open the group or one of its stores.', error)
    this.#hold({ ...this.held, error })
  }

  #hold(held: Held): void {
    const before = this.held.group
    this.held = held
    if (held === NOTHING_HELD) this.#openedWith = undefined
    if (before && before !== held.group) close(before)
    this.#listeners.emit()
  }
}

function close(group: Group): void {
  group.close().catch((cause: unknown) => console.warn('Tandem could not store the last writes.', cause))
}

/** As defaults, so that they replace nothing that the other group has written or deleted. */
async function copyEntries(from: Group, to: Group): Promise<void> {
  for (const name of from.storeNames()) {
    const [source, target] = await Promise.all([from.openStore(name), to.openStore(name)])
    if (!source.status().loaded) throw new StoreError('STORAGE_FAILED', `The store "${name}" cannot be read`)
    await Promise.all(source.entries().map(([key, value]) => target.putDefault(key, value)))
  }
}
