import { Alarm, backgroundClock, type Cancel } from '../base/clock.ts'
import { randomId } from '../base/keys.ts'
import type { Platform } from '../net/platform.ts'
import { StoreError } from '../store/errors.ts'
import { settingOf, type Setting } from '../store/settings.ts'
import { eraseStored } from '../store/storage/open-stored.ts'
import type { OpenedLog, StoreStorage } from '../store/storage/storage.ts'

/** Stores that open together share one look at the mark. */
const MARK_FRESH_MS = 1000
/** Processes that share a folder have no channel on which to tell each other. */
const BETWEEN_LOOKS_MS = 1000

/**
 * Erases a group from a storage, and keeps every other open of it from writing it back.
 *
 * An open whose log has gone opens it again and stores all that it holds, as it must when a browser has dropped a
 * database. So erasing first changes a mark in the settings. An open that finds another mark than at its start closes.
 */
export class Erasure {
  /** For the group's replicas. */
  readonly guarded: StoreStorage
  readonly #storage: StoreStorage
  readonly #group: string
  readonly #platform: Platform
  readonly #setting: Setting
  readonly #opened = new Set<string>()
  readonly #stopListening: Cancel[]
  #onErased = (): void => {}
  #mark: string | undefined
  #erased = false
  #looked = { at: -Infinity, done: Promise.resolve() }

  constructor(storage: StoreStorage, group: string, platform: Platform) {
    this.#storage = storage
    this.#group = group
    this.#platform = platform
    this.#setting = settingOf(storage, platform.clock)
    this.guarded = {
      deviceId: () => storage.deviceId(),
      erase: (name) => storage.erase(name),
      open: (name, onAnswer) => this.#open(name, onAnswer),
    }
    const look = (): void => void this.#look()
    const tabs = platform.openTabSocket?.(this.#key, { opened: () => {}, message: look, closed: () => {} })
    const nextLook = new Alarm(backgroundClock)
    const keepLooking = (): void => {
      if (!tabs && storage.place !== undefined) nextLook.set(BETWEEN_LOOKS_MS, keepLooking)
      look()
    }
    this.#stopListening = [platform.onWake(look), () => tabs?.close(), () => nextLook.clear()]
    keepLooking()
  }

  /** Calls back when another open has erased the group. */
  onErased(listener: () => void): void {
    this.#onErased = listener
    if (this.#erased) listener()
  }

  /** Close the replicas first. `remembered` is for a storage that cannot list its names. */
  async erase(remembered: readonly string[]): Promise<void> {
    const storage = this.#storage
    try {
      await this.#setting(this.#key, () => randomId())
      const tabs = this.#platform.openTabSocket?.(this.#key, { opened() {}, message() {}, closed() {} })
      tabs?.send(JSON.stringify({ type: 'publish' }))
      tabs?.close()
      const listed = (await storage.names?.())?.filter((name) => this.#isOurs(name))
      const names = new Set([...this.#opened, ...(listed ?? remembered)])
      // The first to be opened was the list of the others, which a second try would need.
      for (const name of [...names].reverse())
        await (listed ? storage.erase(name) : eraseStored(storage, name))
    } catch (cause) {
      throw new StoreError('STORAGE_FAILED', 'Storage is failing, so the group may not be erased', { cause })
    }
  }

  close(): void {
    for (const stop of this.#stopListening) stop()
  }

  get #key(): string {
    return `erased/${this.#group}`
  }

  #isOurs(name: string): boolean {
    return name.replace(/^generation:[^:]*:/, '').startsWith(this.#group)
  }

  async #open(name: string, onAnswer: (() => void) | undefined): Promise<OpenedLog> {
    const isAgain = this.#opened.has(name)
    const isFirst = this.#mark === undefined && !isAgain
    this.#opened.add(name)
    const isFresh = !isAgain && this.#platform.clock.now() - this.#looked.at < MARK_FRESH_MS
    if (!isFirst) await (isFresh ? this.#looked.done : this.#look())
    this.#refuseIfErased()
    const opened = await this.#storage.open(name, onAnswer)
    if (!isAgain) return opened
    // Erasing may have come between the look and the open, and missed what that has made.
    await this.#look()
    if (this.#erased) {
      await opened.log.close()
      await this.#storage.erase(name)
    }
    this.#refuseIfErased()
    return opened
  }

  #refuseIfErased(): void {
    if (this.#erased) throw new StoreError('STORE_CLOSED', 'The group was erased')
  }

  #look(): Promise<void> {
    const done = this.#setting(this.#key, (stored) => stored).then(
      (mark = '') => {
        if (this.#erased || mark === (this.#mark ??= mark)) return
        this.#erased = true
        this.#onErased()
      },
      // The stores report a failing storage themselves.
      () => {},
    )
    this.#looked = { at: this.#platform.clock.now(), done }
    return done
  }
}
