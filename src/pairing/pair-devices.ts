import { randomId } from '../base/keys.ts'
import { GroupError } from '../group/errors.ts'
import { watchForNotice } from '../group/members/notice-board.ts'
import { deferred, unlessAborted } from '../group/promises.ts'
import { createSecret, readSecret } from '../group/secret.ts'
import { realPlatform } from '../net/platform.ts'
import { signalUrlOf } from '../net/servers.ts'
import { acceptCode } from './code/accept-code.ts'
import { createCode, tooManyCodes, type Check } from './code/code.ts'
import { offerCode, type CodeRequest } from './code/offer-code.ts'
import { readEntry } from './entry.ts'
import { acceptInvite, closeAfter, offerInvite, type OfferOptions, type Pairing } from './invite/exchange.ts'
import { createInvite, INVITE_LENGTH } from './invite/token.ts'
import type { Obstacle } from './obstacles.ts'
import {
  checkCallback,
  paired,
  readOptions,
  type InviterOptions,
  type Paired,
  type PairOptions,
} from './options.ts'
import { ProgressReporter } from './progress.ts'

const NO_ANSWER =
  'No device answers, and Tandem keeps trying. The code or token may be wrong or old, or the inviter on another server.'

type Common = Pick<OfferOptions, 'servers' | 'device'> & { readonly signal: AbortSignal }

function checked(options: PairOptions): Common {
  const common = readOptions(options)
  const { servers } = options
  if (!servers?.length) throw new GroupError('BAD_OPTION', 'Bad option servers: pairing needs at least one')
  return { ...common, servers: servers.map(signalUrlOf) }
}

/** `accept` calls `onAnswer` once the inviter is there, and only a person is left to wait for. */
async function join(
  options: PairOptions,
  accept: (common: Common & Pick<OfferOptions, 'onObstacle'>, onAnswer: () => void) => Promise<Pairing>,
): Promise<Paired> {
  const common = checked(options)
  const failure = deferred<never>()
  const progress = new ProgressReporter({ ...options, fail: (error) => failure.reject(error) })
  const joining = new AbortController()
  let answered = false

  function onObstacle(obstacle: Obstacle | null): void {
    if (obstacle) return progress.reportObstacle(obstacle)
    progress.report('waiting')
    if (!answered) progress.expectAnswer(NO_ANSWER)
  }

  try {
    const answer = accept({ ...common, signal: joining.signal, onObstacle }, () => {
      answered = true
      progress.report('waiting')
    })
    return paired(await unlessAborted(Promise.race([answer, failure.promise]), common.signal))
  } finally {
    progress.stop()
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
  const progress = new ProgressReporter({ ...options, outlastsMismatch: true, fail })
  const onObstacle = (obstacle: Obstacle | null): void =>
    obstacle ? progress.reportObstacle(obstacle) : progress.report('waiting')
  const onPaired = (pairing: Pairing): void => answer.resolve(pairing)
  const opened = open({ ...common, rejoin, onPaired, onObstacle }, fail)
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
      progress.stop()
      stopWatching()
    })
    .then(paired)
  closeAfter(result, opened)
  return result
}

/** Send `invite` to the other device, in a link's fragment or a QR code. The first to bring it is paired. */
export function inviteByToken(options: InviterOptions): { invite: string; paired: Promise<Paired> } {
  const invite = createInvite()
  return { invite, paired: offer(options, (common) => offerInvite({ ...common, invite })) }
}

/** `invite` is the token, or a link or a message that holds it. */
export async function joinByToken(invite: string, options: PairOptions): Promise<Paired> {
  const token = tokenIn(invite)
  return join(options, (common) => acceptInvite({ ...common, invite: token }))
}

function tokenIn(text: string): string {
  if (typeof text !== 'string') throw new GroupError('INVITE_GARBLED', 'An invite is a string')
  const entry = readEntry(text)
  if (entry?.kind === 'token') return entry.value
  const code = text.trim().length < INVITE_LENGTH ? 'INVITE_CUT_OFF' : 'INVITE_GARBLED'
  throw new GroupError(code, `The text holds no whole token${entry ? `, but a pairing ${entry.kind}` : ''}`)
}

function checkText(check: Check): string {
  return check.join(' ')
}

/** Six digits can be guessed, so `confirm` must ask a person whether the other device shows the same `check`. */
export function inviteByCode(
  options: InviterOptions & {
    readonly confirm: (check: string) => boolean | Promise<boolean>
    /** The device that `confirm` is asking about has gone, so the question can go too. */
    readonly onLeave?: (() => void) | undefined
  },
): { code: string; paired: Promise<Paired> } {
  checkCallback('confirm', options?.confirm)
  if (options.onLeave !== undefined) checkCallback('onLeave', options.onLeave)
  const code = createCode()
  let asking: CodeRequest | null = null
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
        if (asking && !request) Promise.resolve().then(options.onLeave).catch(fail)
        asking = request
        if (!request) return
        Promise.resolve()
          .then(() => options.confirm(checkText(request.check)))
          .then((same) => {
            if (asking === request) asking = null
            return same ? request.confirm() : request.refuse()
          }, fail)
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
  const entry = typeof typed === 'string' ? readEntry(typed) : null
  const code = entry?.kind === 'code' ? entry.value : null
  if (!code) throw new GroupError('CODE_MALFORMED', 'A code is a string of six digits')
  return join(options, (common, onAnswer) =>
    acceptCode({
      ...common,
      code,
      onCheck: (check) => {
        onAnswer()
        options.onCheck(checkText(check))
      },
    }),
  )
}
