import { bool, create, int32, oneOf, type PRNG } from 'lib0/prng'
import { History, KEYS, ModelledStore, type ModelWrite } from '../../sync/testing/modelled-store.ts'
import type { Box } from '../../testing/simulated-mailbox.ts'
import { readSecret } from '../secret.ts'
import { Household, pass, soon, type Phone } from './household.ts'

/** `faults` has a server that damages its logs. `removals` has a sound one, and members that remove and invite. */
export type Scenario = 'sound' | 'faults' | 'removals'

interface Device {
  readonly name: string
  /** The one that it was invited with. */
  readonly secret: string
  open: { readonly phone: Phone; readonly model: ModelledStore } | null
  /** Whether its card is known to be in the mailbox. */
  hasEntered: boolean
}

const MAX_DEVICES = 6

/** Devices that come, write, crash and go at random, with little but the mailbox between them. */
export class MailboxSimulation {
  /** How often each thing happened, to show that a run was not idle. */
  readonly work: Record<string, number> = {}
  readonly #random: PRNG
  readonly #scenario: Scenario
  readonly #home = new Household()
  readonly #history = new History()
  readonly #devices: Device[] = []
  /** The writes that `delivered()` has confirmed, which must outlive either their writer or the mailbox's copy. */
  #delivered: (Pick<ModelWrite, 'seen'> & { readonly by: string })[] = []
  readonly #targeted = new Set<string>()
  readonly #removed = new Set<string>()
  /** What devices wrote once their removal had resolved. */
  readonly #refused = new Set<string>()
  /** With links, a peer may confirm a write and be removed together with its writer. */
  readonly #hasLinks: boolean
  #backup = new Map<string, Box>()
  #writes = 0

  /** Timers must be fake. */
  constructor(seed: number, scenario: Scenario) {
    this.#random = create(seed)
    this.#scenario = scenario
    this.#hasLinks = scenario === 'removals' && bool(this.#random)
    const { network, mailbox } = this.#home
    if (!this.#hasLinks) this.#home.keepApart()
    Object.assign(network, { logging: false, jitterMs: 60, random: () => int32(this.#random, 0, 999) / 1000 })
    mailbox.pageRecords = oneOf(this.#random, [2, 256])
    mailbox.intercept = (_request, answer) => {
      const roll = int32(this.#random, 0, 49)
      if (roll === 1) answer()
      if (roll < 2) this.#count('lostRequests')
      return roll < 2 ? 'lost' : answer()
    }
  }

  async run(steps: number): Promise<void> {
    for (let left = int32(this.#random, 3, 4); left > 0; left--) await this.#invite(this.#home.secret)
    await pass(1500)
    for (let step = 0; step < steps; step++) {
      await this.#step(oneOf(this.#random, this.#devices))
      await pass(oneOf(this.#random, [0, 0, 15, 40, 150, 1200]))
      this.#check()
    }
    await this.#heal()
  }

  async #step(device: Device): Promise<void> {
    if (!device.open) return this.#boot(device)
    const { phone, model } = device.open
    const roll = int32(this.#random, 0, 99)
    if (roll < 40) this.#write(device, model)
    else if (roll < 58) this.#deliver(phone, model)
    else if (roll < 64) phone.replica.startGeneration()
    else if (roll < 70) phone.store.synced().catch(() => {})
    else if (roll < 76) await this.#close(device)
    else if (roll < 82) this.#crash(device)
    else if (roll < 86) phone.host.cutOff = !phone.host.cutOff
    else if (this.#scenario === 'faults') await this.#damage(device)
    else if (this.#scenario === 'sound') await this.#probe(this.#home.secret)
    else if (roll < 95) await this.#remove(device, phone)
    else if (this.#devices.length < MAX_DEVICES) await this.#invite(phone.group.secret())
  }

  #count(kind: string): void {
    this.work[kind] = (this.work[kind] ?? 0) + 1
  }

  async #invite(secret: string): Promise<void> {
    const device = { name: `phone${this.#devices.length}`, secret, open: null, hasEntered: false }
    if (secret !== this.#home.secret) this.#count('laterInvites')
    this.#devices.push(device)
    await this.#boot(device)
  }

  async #boot(device: Device): Promise<void> {
    const phone = await this.#home.phone(device.name, { secret: device.secret })
    phone.replica.onGeneration((origin) => this.#count(origin ? 'generationsJoined' : 'generationsFounded'))
    device.open = { phone, model: new ModelledStore(phone.replica, this.#history) }
    phone.group.synced().then(
      () => (device.hasEntered ||= phone.group.status().mailbox === 'ready'),
      () => {},
    )
  }

  async #close(device: Device): Promise<void> {
    if (device.open) await soon(device.open.phone.group.close())
    device.open = null
  }

  #crash(device: Device): void {
    device.open?.phone.host.crash()
    device.open = null
    this.#count('crashes')
  }

  #write({ name }: Device, model: ModelledStore): void {
    const small = `write ${++this.#writes}`
    const value = oneOf(this.#random, [small, small, small, small, small.padEnd(17_000), undefined])
    if (value && this.#removed.has(name)) this.#refused.add(value)
    model.write(Date.now(), [...new Set([oneOf(this.#random, KEYS), oneOf(this.#random, KEYS)])], value)
  }

  #deliver({ store, phoneName }: Phone, model: ModelledStore): void {
    const writes = model.stored.map(({ seen }) => ({ seen, by: phoneName }))
    store.delivered().then(
      () => {
        if (writes.length > 0) this.#count('deliveries')
        if (!this.#hasLinks) this.#delivered.push(...writes)
      },
      () => {},
    )
  }

  async #remove(device: Device, { group }: Phone): Promise<void> {
    const { name } = oneOf(this.#random, this.#devices)
    this.#targeted.add(name)
    group.remove(`device-${name}`).then(
      () => (this.#removed.add(name), this.#count('removals')),
      () => {},
    )
    if (int32(this.#random, 0, 2) > 0) return
    await pass(int32(this.#random, 0, 500))
    this.#crash(device)
  }

  async #damage(device: Device): Promise<void> {
    const { mailbox } = this.#home
    const logs = [...mailbox.boxes.values()].flatMap((box) =>
      [...box.logs].map(([name, log]) => ({ box, name, log })),
    )
    if (logs.length === 0) return
    const { box, name, log } = oneOf(this.#random, logs)
    const at = int32(this.#random, 0, log.records.length - 1)
    const record = log.records[at]
    const faults: Record<string, () => unknown> = {
      lostLogs: () => box.logs.delete(name),
      expiries: () => mailbox.boxes.clear(),
      rollbacks: () => ([mailbox.boxes, this.#backup] = [this.#backup, structuredClone(mailbox.boxes)]),
      truncations: () => (at > 0 ? log.records.splice(at) : box.blobs.clear()),
      repeats: () =>
        record && log.records.splice(int32(this.#random, at, log.records.length), 0, { ...record }),
      corruptions: () => record && (record.data = record.data.slice(4)),
      // The device's own fault, which leaves its bookmark ahead of its data.
      lostStores: async () => {
        const storage = device.open?.phone.storage
        await this.#close(device)
        await storage?.erase(`${readSecret(device.secret).group}/list`)
        // Their only other copy is in a mailbox that loses things too.
        this.#delivered = this.#delivered.filter(({ by }) => by !== device.name)
      },
    }
    const kind = oneOf(this.#random, Object.keys(faults))
    this.#count(kind)
    await faults[kind]?.()
  }

  /** A newcomer, who meets nobody, must find every delivered write. */
  async #probe(secret: string, alsoHeld: readonly Pick<ModelWrite, 'seen'>[] = []): Promise<void> {
    const expected = [...this.#delivered, ...alsoHeld]
    const phone = await this.#home.phone(`probe${this.work.probes}`, { secret })
    const model = new ModelledStore(phone.replica, this.#history)
    this.#count('probes')
    do await soon(phone.store.synced())
    while (phone.group.status().mailbox !== 'ready')
    model.check()
    model.checkHolds(expected)
    await soon(phone.group.close())
  }

  #check(): void {
    for (const { name, open } of this.#devices) {
      open?.model.check()
      const isStaying = open && !this.#targeted.has(name)
      if (isStaying && open.phone.store.entries().some(([, value]) => this.#refused.has(value as string)))
        throw new Error('A write of a removed device was accepted')
    }
  }

  /** The devices take turns, so that they never meet. */
  async #heal(): Promise<void> {
    for (const device of this.#devices) this.#crash(device)
    this.#home.mailbox.intercept = (_request, answer) => answer()
    // Damage behind every bookmark is found only by a device that reads from the start.
    if (this.work.corruptions || this.work.truncations) await this.#home.visit('newcomer')
    const held: Pick<ModelWrite, 'seen'>[] = []
    const secrets = new Set<string>()
    for (const isLast of [false, true]) {
      for (const device of this.#devices) {
        const mustStay = device.hasEntered && !this.#targeted.has(device.name)
        await this.#boot(device)
        const { phone, model } = device.open as NonNullable<Device['open']>
        await soon(phone.store.synced())
        const { removed, mailbox } = phone.group.status()
        if (removed ? mustStay : this.#removed.has(device.name))
          throw new Error('The wrong device was removed')
        if (!removed && mailbox !== 'ready') throw new Error(`The mailbox is ${mailbox}`)
        if (!removed && isLast) {
          model.checkHolds([...held, ...this.#delivered])
          secrets.add(phone.group.secret())
        } else if (!removed) held.push({ seen: model.winners() })
        this.#check()
        await this.#close(device)
      }
    }
    if (secrets.size !== 1) throw new Error(`The group has ${secrets.size} secrets`)
    for (const secret of secrets) await this.#probe(secret, held)
  }
}
