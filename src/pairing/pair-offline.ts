import { Alarm, systemClock } from '../base/clock.ts'
import { randomId } from '../base/keys.ts'
import { GroupError } from '../group/errors.ts'
import { internalOf } from '../group/internal.ts'
import { PEER_CODE } from '../group/peer-code.ts'
import { deferred, unlessAborted } from '../group/promises.ts'
import { createSecret, readSecret } from '../group/secret.ts'
import type { Group } from '../group/types.ts'
import type { Link } from '../net/link/link.ts'
import { DIRECT_HANDSHAKE_MS } from '../net/mesh.ts'
import { OfflineConnectionError } from '../net/webrtc/offline-connection.ts'
import { LIFETIME_MS } from './code/code.ts'
import { readEntry } from './entry.ts'
import { OfflineCodeError, readOffer, type OfflineOffer } from './offline/offline-code.ts'
import { LINK_PATIENCE_MS, pairOffline, type OfflineStep, type Terms } from './offline/offline-exchange.ts'
import { paired, readOptions, type InviterOptions, type Paired, type PairOptions } from './options.ts'
import { ProgressReporter } from './progress.ts'

/** A joiner cannot tell a reply that is yet to be scanned from a network that gives no link. */
const SCAN_PATIENCE_MS = 20_000
const ADVICE = 'Both must be on one Wi-Fi or hotspot that lets its devices reach each other'

export interface PairedOffline extends Paired {
  /** Hands the direct link to the group of `secret`, so that the two sync with no server. Call it once, within 30 s. */
  readonly connect: (group: Group) => void
}

/** Show `offer` to the other device, and give `takeReply` what that shows in turn. Needs a browser, and no server. */
export async function inviteOffline(
  options: Omit<InviterOptions, 'servers'> = {},
): Promise<{ offer: string; takeReply: (reply: string) => void; paired: Promise<PairedOffline> }> {
  const { device, signal } = readOptions(options)
  const { secret = createSecret() } = options
  readSecret(secret)
  const attempt = new Attempt({ ...options, signal }, { device, rejoin: { secret, deviceId: randomId() } })
  return { offer: await attempt.code, takeReply: (reply) => attempt.takeReply(reply), paired: attempt.paired }
}

/** Takes the `offer` of `inviteOffline`. Show `reply` to that device. */
export async function joinOffline(
  offer: string,
  options: Omit<PairOptions, 'servers'> = {},
): Promise<{ reply: string; paired: Promise<PairedOffline> }> {
  const { device, signal } = readOptions(options)
  const attempt = new Attempt({ ...options, signal }, { device }, readOffer(codeIn(offer)))
  return { reply: await attempt.code, paired: attempt.paired }
}

function codeIn(text: string): string {
  if (typeof text !== 'string') throw new OfflineCodeError('CODE_FOREIGN')
  return readEntry(text)?.value ?? text
}

function noLink(message = `The two devices found no link. ${ADVICE}`, options?: ErrorOptions): GroupError {
  return new GroupError('NO_LINK', message, options)
}

function withCode(error: unknown): GroupError {
  if (error instanceof GroupError) return error
  if (error instanceof OfflineConnectionError)
    return new GroupError(error.code, error.message, { cause: error })
  return noLink('The browser could not set up the link', { cause: error })
}

/** One side of a pairing, with a limit on each wait, since a program has no screen on which a person gives up. */
class Attempt {
  /** The offer or the reply, to show to the other device. */
  readonly code: Promise<string>
  readonly paired: Promise<PairedOffline>
  readonly #shown = deferred<string>()
  readonly #failure = deferred<never>()
  readonly #deadline = new Alarm(systemClock)
  readonly #progress: ProgressReporter
  readonly #signal: AbortSignal
  #takeReply: ((text: string) => void) | undefined
  #error: GroupError | undefined

  constructor(
    options: Pick<PairOptions, 'onProgress'> & { signal: AbortSignal },
    terms: Terms,
    offer?: OfflineOffer,
  ) {
    this.#signal = options.signal
    this.#progress = new ProgressReporter({ ...options, fail: (error) => this.#failure.reject(error) })
    this.paired = this.#pair(terms, offer)
    // The race also handles a rejection of `paired` that nobody awaits.
    this.code = Promise.race([this.#shown.promise, this.paired.then(() => this.#shown.promise)])
  }

  takeReply(text: string): void {
    if (this.#error) throw this.#error
    this.#takeReply?.(codeIn(text))
  }

  async #pair(terms: Terms, offer: OfflineOffer | undefined): Promise<PairedOffline> {
    const ending = new AbortController()
    const exchange = pairOffline({
      offer,
      signal: ending.signal,
      onStep: (step) => this.#follow(step),
      terms: () => {
        // Only now does a joiner know that its reply was taken. The exchange gets a limit of its own.
        this.#awaitLink()
        return terms
      },
    })
    try {
      const { pairing, link } = await unlessAborted(
        Promise.race([exchange, this.#failure.promise]),
        this.#signal,
      )
      return { ...paired(pairing), connect: holdFor(pairing.secret, link) }
    } catch (error) {
      ending.abort()
      // It may have paired in the same moment.
      exchange.then(
        ({ link }) => link.close(),
        () => {},
      )
      throw (this.#error = withCode(error))
    } finally {
      this.#progress.stop()
      this.#deadline.clear()
    }
  }

  #follow(step: OfflineStep): void {
    if (step.step === 'outdated') return this.#progress.reportObstacle(step.mismatch)
    if (step.step === 'connecting')
      return step.hasAddress
        ? this.#awaitLink()
        : this.#failure.reject(noLink(`Neither device is on a network. ${ADVICE}`))
    this.#shown.resolve(step.code)
    this.#progress.report('waiting')
    if (step.step === 'offering') {
      this.#takeReply = step.takeReply
      this.#failAfter(
        LIFETIME_MS,
        new GroupError('CODE_SPENT', 'No reply came in the five minutes that an offer lasts'),
      )
    } else {
      this.#progress.expectAnswer(
        `Tandem waits for the inviter to take the reply. ${ADVICE}.`,
        SCAN_PATIENCE_MS,
      )
      this.#failAfter(LIFETIME_MS, noLink(`The inviter did not take the reply, or found no link. ${ADVICE}`))
    }
  }

  #awaitLink(): void {
    this.#progress.report('connecting')
    this.#progress.expectAnswer(
      `Tandem does not reach the other device, and keeps trying. ${ADVICE}.`,
      LINK_PATIENCE_MS,
    )
    this.#failAfter(DIRECT_HANDSHAKE_MS, noLink())
  }

  #failAfter(ms: number, error: GroupError): void {
    this.#deadline.set(ms, () => this.#failure.reject(error))
  }
}

/** Keeps the link for as long as the other device's group waits for ours. */
function holdFor(secret: string, link: Link): PairedOffline['connect'] {
  let connected = false
  const stopHolding = systemClock.after(DIRECT_HANDSHAKE_MS, () => {
    link.close()
    console.warn('Tandem closed the link of a pairing, because connect(group) was not called within 30 s.')
  })
  return (group) => {
    const internal = internalOf(group)
    if (!internal)
      throw new GroupError('BAD_OPTION', 'connect() takes the group that openGroup() resolves to')
    if (connected) throw noLink('The link has been handed to a group already')
    if (internal.closed) throw new GroupError('CLOSED', 'The group is closed')
    if (internal.status().removed) throw new GroupError('REMOVED', 'This device was removed from the group')
    if (internal.secret() !== secret)
      throw new GroupError('BAD_SECRET', "The group's secret is not the one that the two devices paired on")
    stopHolding()
    if (link.closed)
      throw noLink('The link has ended: the other device left, or 30 s have passed. Pair again')
    connected = true
    internal.adopt(link, PEER_CODE)
  }
}
