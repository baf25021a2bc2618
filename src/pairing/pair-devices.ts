import { Alarm, systemClock } from '../base/clock.ts'
import { randomId } from '../base/keys.ts'
import { GroupError, type GroupErrorCode } from '../group/errors.ts'
import { watchForNotice } from '../group/members/notice-board.ts'
import { checkOptions } from '../group/options.ts'
import { deferred, unlessAborted } from '../group/promises.ts'
import { createSecret, readSecret } from '../group/secret.ts'
import { realPlatform } from '../net/platform.ts'
import { signalUrlOf } from '../net/servers.ts'
import { acceptCode } from './code/accept-code.ts'
import { createCode, readCode, tooManyCodes, type Check } from './code/code.ts'
import { offerCode } from './code/offer-code.ts'
import { acceptInvite, offerInvite, type OfferOptions, type Pairing } from './invite/exchange.ts'
import { createInvite } from './invite/token.ts'
import type { Obstacle } from './obstacles.ts'

/** An offer that has paired stays a moment, in case its answer was lost with the link. */
const LINGER_MS = 3000
/** A server may be full for a moment only, and another tab of the inviter may have our version. */
const PATIENCE_MS = 5000

type Failures = Partial<Record<Obstacle, readonly [GroupErrorCode, string]>>

/** An offer outlasts a joiner of another version, which may update and come back. The console names it. */
const INVITER_FAILURES: Failures = {
  refused: ['SERVER_REFUSED', 'The server is full, or has too many connections from this network'],
}
const JOINER_FAILURES: Failures = {
  ...INVITER_FAILURES,
  'ours-older': ['OUTDATED', 'The inviter runs a newer version of Tandem. Update this device'],
  'theirs-older': ['PEER_OUTDATED', 'The inviter runs an older version of Tandem. Update that device'],
}

export interface PairOptions {
  /** At least one that both devices reach, as for `openGroup`. */
  readonly servers: readonly string[]
  readonly deviceName?: string | undefined
  /** While no server or no device answers, pairing by token keeps trying until this aborts. */
  readonly signal?: AbortSignal | undefined
}

export interface InviterOptions extends PairOptions {
  /** An existing group's `secret()`, to add the other device to it. The default is a fresh one. */
  readonly secret?: string | undefined
}

export interface Paired {
  /** For `openGroup`. */
  readonly secret: string
  readonly peerName: string
}

type Common = Pick<OfferOptions, 'servers' | 'device'> & { readonly signal: AbortSignal }

function checked(options: PairOptions): Common {
  checkOptions(options)
  const { servers, deviceName = '', signal = new AbortController().signal } = options
  if (!servers?.length) throw new GroupError('BAD_OPTION', 'Bad option servers: pairing needs at least one')
  return { servers: servers.map(signalUrlOf), signal, device: { id: randomId(), name: deviceName } }
}

function paired({ secret, partner }: Pairing): Paired {
  return { secret, peerName: partner.name }
}

/** A program has no screen on which to show an obstacle, so one that lasts becomes an error or a warning. */
function failOnLasting(
  failures: Failures,
  fail: (error: GroupError) => void,
): { onObstacle: (obstacle: Obstacle | null) => void; stop(): void } {
  const patience = new Alarm(systemClock)
  let stopped = false
  return {
    onObstacle: (obstacle) => {
      if (!obstacle || stopped) return patience.clear()
      patience.set(PATIENCE_MS, () => {
        const failure = failures[obstacle]
        if (failure) fail(new GroupError(...failure))
        else if (obstacle === 'no-server')
          console.warn('Tandem reaches no server to pair through, and keeps trying.')
      })
    },
    stop() {
      stopped = true
      patience.clear()
    },
  }
}

async function join(
  options: PairOptions,
  accept: (common: Common & Pick<OfferOptions, 'onObstacle'>) => Promise<Pairing>,
): Promise<Paired> {
  const common = checked(options)
  const failure = deferred<never>()
  const watch = failOnLasting(JOINER_FAILURES, (error) => failure.reject(error))
  const joining = new AbortController()
  try {
    const answer = accept({ ...common, signal: joining.signal, onObstacle: watch.onObstacle })
    return paired(await unlessAborted(Promise.race([answer, failure.promise]), common.signal))
  } finally {
    watch.stop()
    joining.abort()
  }
}

function offer(
  options: InviterOptions,
  open: (common: Omit<OfferOptions, 'invite'>, fail: (error: unknown) => void) => { close(): void },
): Promise<Paired> {
  const common = checked(options)
  const { secret = createSecret() } = options
  const group = readSecret(secret)
  const answer = deferred<Pairing>()
  const rejoin = { secret, deviceId: randomId() }
  const fail = (error: unknown): void => answer.reject(error)
  const watch = failOnLasting(INVITER_FAILURES, fail)
  const onPaired = (pairing: Pairing): void => answer.resolve(pairing)
  const opened = open({ ...common, rejoin, onPaired, onObstacle: watch.onObstacle }, fail)
  const stopWatching = watchForNotice(group, options.secret ? common.servers : [], realPlatform([]), () =>
    fail(
      new GroupError(
        'INVITE_WITHDRAWN',
        'A device was removed from the group. Invite again with group.secret()',
      ),
    ),
  )
  const result = unlessAborted(answer.promise, common.signal)
    .finally(() => {
      watch.stop()
      stopWatching()
    })
    .then(paired)
  result.then(
    () => systemClock.after(LINGER_MS, () => opened.close()),
    () => opened.close(),
  )
  return result
}

/** Send `invite` to the other device, in a link's fragment or a QR code. The first to bring it is paired. */
export function inviteByToken(options: InviterOptions): { invite: string; paired: Promise<Paired> } {
  const invite = createInvite()
  return { invite, paired: offer(options, (common) => offerInvite({ ...common, invite })) }
}

export async function joinByToken(invite: string, options: PairOptions): Promise<Paired> {
  if (typeof invite !== 'string') throw new GroupError('INVITE_GARBLED', 'An invite is a string')
  return join(options, (common) => acceptInvite({ ...common, invite }))
}

function checkText(check: Check): string {
  return check.join(' ')
}

function checkCallback(name: string, callback: unknown): void {
  if (typeof callback !== 'function')
    throw new GroupError('BAD_OPTION', `Bad option ${name}: expected a function`)
}

/** Six digits can be guessed, so `confirm` must ask a person whether the other device shows the same `check`. */
export function inviteByCode(
  options: InviterOptions & { readonly confirm: (check: string) => boolean | Promise<boolean> },
): { code: string; paired: Promise<Paired> } {
  checkCallback('confirm', options?.confirm)
  const code = createCode()
  const result = offer(options, (common, fail) =>
    offerCode({
      ...common,
      code,
      onEnd: (cause) =>
        fail(
          cause === 'too-many-codes'
            ? tooManyCodes()
            : new GroupError('CODE_SPENT', `The code is ${cause} and pairs no more`),
        ),
      onRequest: (request) => {
        if (!request) return
        Promise.resolve()
          .then(() => options.confirm(checkText(request.check)))
          .then((same) => (same ? request.confirm() : request.refuse()), fail)
      },
    }),
  )
  return { code, paired: result }
}

export async function joinByCode(
  typed: string,
  options: PairOptions & { readonly onCheck: (check: string) => void },
): Promise<Paired> {
  checkCallback('onCheck', options?.onCheck)
  const code = typeof typed === 'string' ? readCode(typed) : null
  if (!code) throw new GroupError('CODE_MALFORMED', 'A code is a string of six digits')
  return join(options, (common) =>
    acceptCode({ ...common, code, onCheck: (check) => options.onCheck(checkText(check)) }),
  )
}
