import { Alarm } from '../../base/clock.ts'
import { GroupError } from '../../group/errors.ts'
import { deferred, unlessAborted } from '../../group/promises.ts'
import type { Channel } from '../../net/link/channel.ts'
import { acceptInvite, type AcceptOptions, type Pairing } from '../invite/exchange.ts'
import { deriveInvite } from '../invite/token.ts'
import { KeyAgreement, meet, send } from '../rendezvous.ts'
import {
  checkOf,
  CodeMessage,
  commitTo,
  FINISH_MS,
  LIFETIME_MS,
  rendezvousOf,
  tooManyCodes,
  type Check,
} from './code.ts'

const KNOCK_MS = 1000
/** An inviter answers every knock. One that has reloaded has another code, and never will. */
const MAX_UNANSWERED_KNOCKS = 10

export interface AcceptCodeOptions extends Omit<AcceptOptions, 'invite' | 'link'> {
  readonly code: string
  /** The symbols to show while the inviter compares them with its own. */
  readonly onCheck: (check: Check) => void
}

/** Keeps trying for as long as a code can last. A code that nobody offers shows as the delay `no-answer`. */
export async function acceptCode(options: AcceptCodeOptions): Promise<Pairing> {
  const keys = new KeyAgreement()
  const knock = { type: 'knock', commitment: commitTo(keys.publicKey) }
  const answer = deferred<Pairing>()
  const joining = new AbortController()
  let inviterId: string | undefined
  let unanswered = 0

  /** Only the first key counts: whoever has seen ours could choose a second one to get any symbols. */
  function takeKey(theirs: Uint8Array, from: string, channel: Channel): void {
    const key = inviterId === undefined && keys.agree(theirs)
    if (key) {
      inviterId = from
      const invite = deriveInvite(key)
      acceptInvite({ ...options, invite, signal: joining.signal, onDelay: undefined }).then(
        (pairing) => answer.resolve(pairing),
        (error: unknown) => answer.reject(error),
      )
      options.onCheck(checkOf(key))
    }
    if (from !== inviterId) return
    unanswered = 0
    send(channel, { type: 'reveal', publicKey: keys.publicKey })
  }

  const rendezvous = meet(options, {
    ...rendezvousOf(options.code),
    schema: CodeMessage,
    onChannel: (channel) => send(channel, knock),
    onObstacle: (obstacle) => inviterId === undefined && options.onObstacle?.(obstacle),
    onTooManyCodes: () => answer.reject(tooManyCodes()),
    onDelay: (cause) => inviterId === undefined && options.onDelay?.(cause),
    onMessage: (message, from, channel) => {
      if (message.type === 'key') return takeKey(message.publicKey, from.id, channel)
      if (inviterId !== undefined && from.id !== inviterId) return
      if (message.type === 'refused') {
        answer.reject(new GroupError('CODE_REFUSED', 'The inviter did not confirm the check symbols'))
      } else if (message.type === 'spent') {
        answer.reject(new GroupError('CODE_SPENT', 'The code has been used, or tried too often'))
      }
    },
  })

  const sendToAll = (message: object): void => {
    for (const { best } of rendezvous.mesh.connections) if (best) send(best, message)
  }
  const alarm = new Alarm(rendezvous.clock)
  const keepKnocking = (): void => {
    unanswered = inviterId !== undefined && rendezvous.mesh.reachesServer ? unanswered + 1 : 0
    if (unanswered > MAX_UNANSWERED_KNOCKS)
      answer.reject(new GroupError('CODE_SPENT', 'The inviter left before confirming the check symbols'))
    sendToAll(knock)
    alarm.set(KNOCK_MS, keepKnocking)
  }
  rendezvous.mesh.setUrgent(true)
  keepKnocking()
  const stopWaiting = rendezvous.clock.after(LIFETIME_MS + FINISH_MS, () =>
    answer.reject(new GroupError('CODE_SPENT', 'No device confirmed the code in the time that a code lasts')),
  )

  return unlessAborted(answer.promise, options.signal).finally(() => {
    alarm.clear()
    stopWaiting()
    joining.abort()
    sendToAll({ type: 'leave' })
    rendezvous.close()
  })
}
