import type { InternalGroup, SharedStore } from '../../group/internal.ts'
import { STATUS, SYNC_DELAY_MS, SyncMode } from '../constants.ts'
import { Emitter } from '../emitter.ts'
import type { Rows } from './rows.ts'
import type { Statuses } from './types.ts'

interface Parts {
  readonly group: InternalGroup
  readonly sync: SharedStore['sync']
  readonly rows: Rows
  readonly autoSync: boolean
  readonly hasOtherLevel: (deviceId: string) => boolean
}

/** `autoSync`, `enableSync` and `sync` for one open store. */
export class SyncControl {
  readonly completions = new Emitter<Statuses>()
  readonly #parts: Parts
  readonly #delayed = new Set<() => void>()
  #enabled = true

  constructor(parts: Parts) {
    this.#parts = parts
    this.enable(true)
  }

  enable(enabled: boolean): void {
    this.#enabled = enabled
    this.#parts.sync.setFlow(!enabled ? 'off' : this.#parts.autoSync ? 'auto' : 'manual')
  }

  start(deviceIds: readonly string[], mode: SyncMode, delayMs: number): void {
    if (delayMs === 0) return void this.#run(deviceIds, mode)
    const clamped = Math.min(Math.max(delayMs, SYNC_DELAY_MS.least), SYNC_DELAY_MS.most)
    const cancel = this.#parts.group.clock.after(clamped, () => {
      this.#delayed.delete(cancel)
      void this.#run(deviceIds, mode)
    })
    this.#delayed.add(cancel)
  }

  close(): void {
    for (const cancel of this.#delayed) cancel()
    this.completions.remove()
    this.enable(false)
  }

  async #run(deviceIds: readonly string[], mode: SyncMode): Promise<void> {
    const statuses = [...new Set(deviceIds)].map(async (id): Promise<[string, number]> => [
      id,
      await this.#syncWith(id, mode).catch(() => STATUS.failed),
    ])
    this.completions.emit(await Promise.all(statuses))
  }

  async #syncWith(deviceId: string, mode: SyncMode): Promise<number> {
    const { group, sync, rows, hasOtherLevel } = this.#parts
    if (!this.#enabled || !group.peers().some(({ id }) => id === deviceId)) return STATUS.failed
    const [push, pull] = [mode !== SyncMode.PULL_ONLY, mode !== SyncMode.PUSH_ONLY]
    const outcome = await sync.exchange(deviceId, { push, pull })
    if (outcome === 'unreachable') return STATUS.timeout
    if (outcome === 'absent') return hasOtherLevel(deviceId) ? STATUS.securityLevel : STATUS.notFound
    // On a device, a pull fetches again what `removeDeviceData` dropped.
    if (pull) await rows.reveal(deviceId)
    return STATUS.success
  }
}
