import { randomId } from '../../base/keys.ts'
import type { InternalGroup } from '../../group/internal.ts'
import { within } from '../../group/promises.ts'
import { BusinessError, CODE } from '../errors.ts'
import { listen, MAX_REASON_LENGTH, send, SETTLE_MS, TICKET_MS, type Message } from './protocol.ts'
import { readWant, type Want } from './want.ts'

const MAX_TICKETS = 1024

export type Ability = (want: Want) => unknown

interface Ticket {
  readonly caller: string
  readonly isValid: () => boolean
  /** Set by the first `start`, and sent again for a repeated one. Null is success. */
  failure?: Promise<string | null>
}

const byGroup = new WeakMap<InternalGroup, Abilities>()

const keyOf = ({ bundleName, abilityName }: Want): string => JSON.stringify([bundleName, abilityName])

export const noSuchAbility = ({ bundleName, abilityName }: Want, detail = ''): BusinessError =>
  new BusinessError(CODE.noSuchAbility, `The device has no ability ${abilityName} of ${bundleName}${detail}`)

export const abilityFailed = ({ abilityName }: Want, reason: string, options?: ErrorOptions): BusinessError =>
  new BusinessError(CODE.internal, `The ability ${abilityName} failed: ${reason}`, options)

/** The abilities of every bundle in one open group, which this device and its peers may start. */
export class Abilities {
  readonly #group: InternalGroup
  readonly #abilities = new Map<string, Ability>()
  /** The oldest first. */
  readonly #tickets = new Map<string, Ticket>()

  static of(group: InternalGroup): Abilities {
    const abilities = byGroup.get(group) ?? new Abilities(group)
    byGroup.set(group, abilities)
    return abilities
  }

  private constructor(group: InternalGroup) {
    this.#group = group
    listen(group, (message, from) => {
      if (message.kind === 'ask') this.#offer(message, from)
      else if (message.kind === 'start') void this.#start(message, from)
    })
  }

  set(bundleName: string, abilityName: string, ability: Ability): void {
    this.#abilities.set(keyOf({ bundleName, abilityName }), ability)
  }

  async startHere(want: Want): Promise<void> {
    const ability = this.#abilities.get(keyOf(want))
    if (!ability) throw noSuchAbility(want)
    await this.#run(ability, want).catch((cause: unknown) => {
      throw abilityFailed(want, reasonOf(cause), { cause })
    })
  }

  async #run(ability: Ability, want: Want): Promise<void> {
    // Like HarmonyOS's listeners, it never runs inside the call that caused it.
    const running = Promise.resolve(want).then(ability)
    // The caller gets only the message, and nothing at all of a late failure.
    running.catch((error: unknown) => console.error('An ability threw', error))
    await within(this.#group.clock, SETTLE_MS, running)
  }

  #offer(ask: Extract<Message, { kind: 'ask' }>, caller: string): void {
    const [group, { call }] = [this.#group, ask]
    if (!this.#abilities.has(keyOf(ask))) return send(group, caller, { kind: 'absent', call })
    const [ticket, madeAt, madeOn] = [randomId(12), group.clock.now(), Date.now()]
    // The monotonic clock stands still on a device that sleeps, and the wall clock may be set back.
    const isValid = (): boolean => Math.max(group.clock.now() - madeAt, Date.now() - madeOn) < TICKET_MS
    this.#tickets.set(ticket, { caller, isValid })
    const [oldest = ''] = this.#tickets.keys()
    if (this.#tickets.size > MAX_TICKETS) this.#tickets.delete(oldest)
    const hidden = typeof document !== 'undefined' && document.hidden
    send(group, caller, { kind: 'offer', call, ticket, hidden })
  }

  async #start(start: Extract<Message, { kind: 'start' }>, caller: string): Promise<void> {
    const ticket = this.#tickets.get(start.ticket)
    if (ticket?.caller !== caller) return
    ticket.failure ??= this.#redeem(ticket, start.want).then(() => null, reasonOf)
    send(this.#group, caller, { kind: 'done', call: start.call, failure: await ticket.failure })
  }

  async #redeem(ticket: Ticket, json: string): Promise<void> {
    if (!ticket.isValid()) throw new Error('the want came too late, and was dropped')
    const want = readWant(JSON.parse(json))
    const ability = this.#abilities.get(keyOf(want))
    if (!ability) throw noSuchAbility(want)
    await this.#run(ability, want)
  }
}

function reasonOf(thrown: unknown): string {
  const reason: unknown = thrown instanceof Error ? thrown.message : thrown
  return typeof reason === 'string'
    ? reason.slice(0, MAX_REASON_LENGTH)
    : 'it threw something that is no Error'
}
