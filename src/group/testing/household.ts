import { expect, vi } from 'vitest'
import { SimulatedDevices, type SimulatedDevice } from '../../testing/simulated-devices.ts'
import type { Box, MailRequest } from '../../testing/simulated-mailbox.ts'
import type { SharedStore } from '../internal.ts'

export type Phone = SimulatedDevice & SharedStore & { readonly phoneName: string }

type Options = Parameters<SimulatedDevices['open']>[1]

export const pass = (ms: number): Promise<unknown> => vi.advanceTimersByTimeAsync(ms)

/** Moves the fake clock until the promise settles, and fails if it has not in time. */
export async function soon<T>(promise: Promise<T>, withinMs = 30_000): Promise<T> {
  const state = { settled: false }
  promise.finally(() => (state.settled = true)).catch(() => {})
  for (let waited = 0; !state.settled && waited < withinMs; waited += 20) await pass(20)
  expect(state.settled, `settled within ${withinMs} ms`).toBe(true)
  return promise
}

/** Phones that share the store `list` and have the mailbox on. Timers must be fake. */
export class Household extends SimulatedDevices {
  readonly mailbox = this.network.mailbox
  readonly #last = new Map<string, Phone>()

  /** A name that was opened before gets its storage again. */
  async phone(name: string, options: Options = {}): Promise<Phone> {
    const storage = this.#last.get(name)?.storage
    const device = await this.open(name, {
      webrtc: false,
      mailbox: true,
      ...(storage && { storage }),
      ...options,
    })
    const { replica, store, sync } = await device.group.openShared('list')
    const phone = { ...device, name: 'list', replica, store, sync, phoneName: name }
    this.#last.set(name, phone)
    return phone
  }

  /** Opens the phone, syncs, lets it act, and closes it. */
  async visit(name: string, act?: (phone: Phone) => unknown, options?: Options): Promise<Phone> {
    const phone = await this.phone(name, options)
    await soon(phone.store.synced())
    await soon(Promise.resolve(act?.(phone)))
    await soon(phone.group.close())
    return phone
  }

  /** From now on the server passes nothing between devices, so only the mailbox joins them. */
  keepApart(): void {
    this.network.tamper = () => []
  }

  /** The newest box. */
  get box(): Box {
    return [...this.mailbox.boxes.values()].at(-1) as Box
  }

  /** Returns a function that gives the mailbox's traffic since this call. */
  meter(): () => { uploads: MailRequest[]; up: number; down: number } {
    const from = this.mailbox.served.length
    return () => {
      const served = this.mailbox.served.slice(from)
      return {
        uploads: served.filter(({ method }) => method !== 'GET'),
        up: served.reduce((sum, { url, body }) => sum + url.length + body.length, 0),
        down: served.reduce(
          (sum, { outcome }) => sum + (typeof outcome === 'string' ? 0 : outcome.body.length),
          0,
        ),
      }
    }
  }
}
