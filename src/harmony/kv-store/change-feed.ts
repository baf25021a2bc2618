import { SubscribeType } from '../constants.ts'
import { Emitter } from '../emitter.ts'
import { BusinessError, CODE, invalid } from '../errors.ts'
import { entryOf } from './payload.ts'
import type { Rows } from './rows.ts'
import type { ChangeNotification, Payload } from './types.ts'

const MAX_LISTENERS = 8

type Listener = (change: ChangeNotification) => void

/** The `dataChange` event of one store. */
export class ChangeFeed {
  readonly #rows: Rows
  readonly #emitters = new Map(
    Object.values(SubscribeType).map((type) => [type, new Emitter<ChangeNotification>()]),
  )
  /** Kept only while somebody listens, because a deleted entry is reported with its last value. */
  #lastSeen = new Map<string, Payload>()
  #stopWatching: (() => void) | undefined

  constructor(rows: Rows) {
    this.#rows = rows
  }

  on(type: SubscribeType, listener: Listener): void {
    const emitter = this.#emitters.get(type)
    if (!emitter || emitter.has(listener)) return
    if (this.#count() === MAX_LISTENERS) {
      throw new BusinessError(
        CODE.overLimit,
        `A store may have at most ${MAX_LISTENERS} dataChange listeners`,
      )
    }
    emitter.add(listener)
    if (this.#stopWatching) return
    this.#lastSeen = this.#rows.snapshot()
    this.#stopWatching = this.#rows.watch((storedKeys) => this.#report(storedKeys))
  }

  /** Without a listener, removes all. */
  off(listener?: Listener): void {
    const before = this.#count()
    for (const emitter of this.#emitters.values()) emitter.remove(listener)
    if (listener && this.#count() === before) throw invalid('that function is not a dataChange listener')
    if (this.#count() > 0) return
    this.#stopWatching?.()
    this.#stopWatching = undefined
    this.#lastSeen.clear()
  }

  #count(): number {
    return [...this.#emitters.values()].reduce((sum, { size }) => sum + size, 0)
  }

  /** One notification for each owner, and for this device's writes apart from its peers'. */
  #report(storedKeys: readonly string[]): void {
    const notices = new Map<string, { local: boolean; change: ChangeNotification }>()
    for (const storedKey of storedKeys) {
      const [former, present] = [this.#lastSeen.get(storedKey), this.#rows.get(storedKey)]
      const payload = present ?? former
      if (payload === undefined) continue
      if (present === undefined) this.#lastSeen.delete(storedKey)
      else this.#lastSeen.set(storedKey, present)

      const [row, local] = [this.#rows.rowOf(storedKey, payload), this.#rows.isOwn(storedKey)]
      const source = `${local} ${row.owner}`
      const notice = notices.get(source) ?? { local, change: noChange(row.owner) }
      notices.set(source, notice)
      const kind = present === undefined ? 'delete' : former === undefined ? 'insert' : 'update'
      notice.change[`${kind}Entries`].push(entryOf(row))
    }
    for (const { local, change } of notices.values()) {
      const type = local ? SubscribeType.SUBSCRIBE_TYPE_LOCAL : SubscribeType.SUBSCRIBE_TYPE_REMOTE
      this.#emitters.get(type)?.emit(change)
      this.#emitters.get(SubscribeType.SUBSCRIBE_TYPE_ALL)?.emit(change)
    }
  }
}

function noChange(deviceId: string): ChangeNotification {
  return { insertEntries: [], updateEntries: [], deleteEntries: [], deviceId }
}
