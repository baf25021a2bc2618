import { Alarm, type Cancel } from '../../base/clock.ts'
import { randomId } from '../../base/keys.ts'
import type { InternalGroup } from '../../group/internal.ts'
import { BusinessError, CODE } from '../errors.ts'
import { abilityFailed, noSuchAbility } from './abilities.ts'
import { listen, send, SETTLE_MS, TICKET_MS, type Message } from './protocol.ts'
import type { CheckedWant } from './want.ts'

/** A group that has just opened takes this long to learn who is online. */
const ARRIVAL_MS = 2000
/** Longer than it takes to notice that a device has gone. */
const ASK_MS = 8000
/** For a better answer from another tab, after one that is hidden or lacks the ability. */
const OTHER_TABS_MS = 1000
const ANSWER_MS = TICKET_MS + SETTLE_MS + 2000
const REPEAT_MS = { ask: 500, start: 2000 } as const

export const groupClosed = (): BusinessError => new BusinessError(CODE.internal, 'The group is closed')

export function startRemotely(group: InternalGroup, want: CheckedWant): Promise<void> {
  return new Promise((resolve, reject) => {
    new RemoteStart(group, want, (error) => (error ? reject(error) : resolve())).begin()
  })
}

/** The caller's side of protocol.ts. Every phase has a deadline. */
class RemoteStart {
  readonly #group: InternalGroup
  readonly #want: CheckedWant
  readonly #settle: (error?: Error) => void
  readonly #call = randomId(12)
  readonly #deadline: Alarm
  readonly #repeat: Alarm
  #subscriptions: Cancel[] = []
  #phase: 'finding' | 'asking' | 'choosing' | 'starting' = 'finding'
  #hiddenTicket: string | undefined

  constructor(group: InternalGroup, want: CheckedWant, settle: (error?: Error) => void) {
    this.#group = group
    this.#want = want
    this.#settle = settle
    this.#deadline = new Alarm(group.clock)
    this.#repeat = new Alarm(group.clock)
  }

  begin(): void {
    this.#subscriptions = [
      this.#group.subscribe(() => this.#follow()),
      listen(this.#group, (message, from) => {
        if (from === this.#want.deviceId && message.call === this.#call) this.#hear(message)
      }),
    ]
    this.#deadline.set(ARRIVAL_MS, () => this.#end(this.#away()))
    this.#follow()
  }

  #follow(): void {
    if (this.#group.closed) return this.#end(groupClosed())
    const peer = this.#group.peers().find(({ id }) => id === this.#want.deviceId)
    // Once `start` has left, it may arrive for as long as its ticket lasts, even if the device seems to have gone.
    if (!peer || this.#phase === 'starting') return
    if (peer.path === 'none') this.#end(this.#away())
    else if (this.#phase === 'finding') this.#ask()
  }

  #ask(): void {
    const { bundleName, abilityName } = this.#want
    this.#phase = 'asking'
    this.#deadline.set(ASK_MS, () =>
      this.#end(noSuchAbility(this.#want, ': it is within reach, but no context answers')),
    )
    this.#keepSending({ kind: 'ask', call: this.#call, bundleName, abilityName })
  }

  #hear(message: Message): void {
    if (this.#phase === 'starting') {
      if (message.kind !== 'done') return
      this.#end(message.failure === null ? undefined : abilityFailed(this.#want, message.failure))
    } else if (message.kind === 'offer' && !message.hidden) this.#start(message.ticket)
    else if (message.kind === 'offer' || message.kind === 'absent') {
      if (message.kind === 'offer') this.#hiddenTicket = message.ticket
      if (this.#phase === 'asking') this.#awaitOtherTabs()
    }
  }

  #awaitOtherTabs(): void {
    this.#phase = 'choosing'
    this.#deadline.set(OTHER_TABS_MS, () => {
      if (this.#hiddenTicket === undefined) this.#end(noSuchAbility(this.#want))
      else this.#start(this.#hiddenTicket)
    })
  }

  #start(ticket: string): void {
    this.#phase = 'starting'
    const silence = `The device ${this.#want.deviceId} stopped answering. It may have started the ability, but will not now`
    this.#deadline.set(ANSWER_MS, () => this.#end(new BusinessError(CODE.internal, silence)))
    this.#keepSending({ kind: 'start', call: this.#call, ticket, want: JSON.stringify(this.#want) })
  }

  /** A change of link may lose a message or its answer. */
  #keepSending(message: Extract<Message, { kind: 'ask' | 'start' }>): void {
    this.#repeat.set(REPEAT_MS[message.kind], () => this.#keepSending(message))
    send(this.#group, this.#want.deviceId, message)
  }

  #away(): BusinessError {
    return new BusinessError(CODE.internal, `The device ${this.#want.deviceId} is not within reach`)
  }

  #end(error?: Error): void {
    this.#deadline.clear()
    this.#repeat.clear()
    for (const cancel of this.#subscriptions) cancel()
    this.#settle(error)
  }
}
