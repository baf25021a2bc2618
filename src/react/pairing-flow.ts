import type { Cancel } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'
import { GroupError } from '../group/errors.ts'
import { removedError } from '../group/members/membership.ts'
import type { Group } from '../group/types.ts'
import { checkSymbols, type CheckSymbol } from '../pairing/code/symbols.ts'
import { readEntry, type Entry } from '../pairing/entry.ts'
import { DEVICE_ID, type Paired, type PairOptions } from '../pairing/options.ts'
import { inviteByCode, inviteByToken, joinByCode, joinByToken } from '../pairing/pair-devices.ts'
import { inviteOffline, joinOffline, type PairedOffline } from '../pairing/pair-offline.ts'
import type { PairingProgress } from '../pairing/progress.ts'
import { asFailure, type Failure, type GroupKeeper } from './group-keeper.ts'
import { isSameGroup } from './kept-secrets.ts'
import { lease } from './lease.ts'

const WAYS = ['token', 'code', 'offline'] as const
export type Way = (typeof WAYS)[number]

export interface PairingState {
  /** `confirming` is the inviter's, while a person compares `symbols`. */
  readonly step: 'idle' | 'inviting' | 'confirming' | 'joining' | 'paired' | 'failed'
  /** What to show to the other device. */
  readonly shown: { readonly kind: 'token' | 'code' | 'offer' | 'reply'; readonly text: string } | null
  /** With a typed code, the five that both devices show. Otherwise none. */
  readonly symbols: readonly CheckSymbol[]
  readonly progress: PairingProgress | null
  readonly peerName: string | null
  /** Why it failed, or why a reply was not taken. */
  readonly error: Failure | null
}

export const IDLE: PairingState = {
  step: 'idle',
  shown: null,
  symbols: [],
  progress: null,
  peerName: null,
  error: null,
}

interface Attempt {
  /** The way of an invite, or the token, code or offer that is being joined. */
  readonly subject: string
  readonly ending: AbortController
  /** Does nothing once the attempt has ended. */
  readonly show: (change: Partial<PairingState>) => void
  answer?: (same: boolean) => void
  takeReply?: (text: string) => void
}

/** One pairing at a time, in any of the three ways and on either side. No method throws: the state has the error. */
export class PairingFlow {
  readonly run = lease(() => this.#start())
  readonly #listeners = new Listeners()
  readonly subscribe = this.#listeners.add
  state = IDLE
  readonly keeper: GroupKeeper
  #attempt: Attempt | null = null
  /** The group's secret when the attempt began or ended. Null while the attempt itself changes it. */
  #secret: string | null = null

  constructor(keeper: GroupKeeper) {
    this.keeper = keeper
  }

  readonly invite = (way: Way = 'token'): void => {
    if (this.#attempt?.subject === way && this.state.step !== 'paired') return
    void this.#pair(way, 'inviting', async (attempt, group, common) => {
      if (!WAYS.includes(way))
        throw new GroupError('BAD_OPTION', `invite() takes ${WAYS.join(', ')} or nothing`)
      if (group.status().removed) throw removedError()
      const options = { ...common, secret: group.secret() }
      const paired = await offer(way, attempt, options)
      if ('connect' in paired) paired.connect(await this.keeper.opened())
      return paired
    })
  }

  readonly join = (text: string, given?: { readonly bring?: boolean | undefined }): void => {
    const entry = typeof text === 'string' ? readEntry(text) : null
    const current = this.#attempt
    if (current?.takeReply && this.#isForOffer(entry)) return takeReply(current, text)
    if (entry && current?.subject === entry.value) return
    if (entry && entry.value === this.state.shown?.text && current)
      return current.show({ error: new GroupError('INVITE_OWN', 'This is for the other device to enter') })

    void this.#pair(entry?.value ?? '', 'joining', async (attempt, _, options) => {
      if (this.keeper.options.secret !== undefined)
        throw new GroupError(
          'BAD_OPTION',
          'A GroupProvider that is given its secret cannot join another group',
        )
      const paired = await accept(entry, attempt, options)
      this.#secret = null
      const group = await this.keeper.enter(paired.secret, given?.bring === true)
      if ('connect' in paired) paired.connect(group)
      return paired
    })
  }

  /** Only `true` lets the other device in, so that a stray click event never does. */
  readonly confirm = (same: boolean): void => this.#attempt?.answer?.(Object.is(same, true))

  readonly cancel = (): void => this.#end(IDLE)

  #start(): Cancel {
    const stop = this.keeper.subscribe(() => this.#checkSecret())
    return () => {
      stop()
      this.cancel()
    }
  }

  /** Signing out ends a pairing, and a removal ends an invite, which would hand out the old secret. */
  #checkSecret(): void {
    if (this.#secret === null) return
    const [before, now] = [this.#secret, this.keeper.held.group?.secret()]
    if (before === now) return
    if (!now || !isSameGroup(before, now)) return this.cancel()
    if (this.state.step === 'paired' || this.state.step === 'joining') return
    const error = new GroupError('INVITE_WITHDRAWN', 'A device was removed from the group. Invite again')
    this.#end({ ...IDLE, step: 'failed', error })
  }

  /** A bad scan or a scan of the offer itself must not end an offer, and a scanner repeats the reply even once paired. */
  #isForOffer(entry: Entry | null): boolean {
    if (!entry) return this.state.step !== 'paired'
    return entry.kind === 'reply' || entry.value === this.state.shown?.text
  }

  async #pair(
    subject: string,
    step: 'inviting' | 'joining',
    exchange: (attempt: Attempt, group: Group, options: PairOptions) => Promise<Paired>,
  ): Promise<void> {
    this.#end({ ...IDLE, step, progress: 'connecting' })
    const attempt: Attempt = {
      subject,
      ending: new AbortController(),
      show: (change) => {
        if (attempt === this.#attempt && this.state.step !== 'paired')
          this.#show({ ...this.state, ...change })
      },
    }
    this.#attempt = attempt
    try {
      const group = await this.keeper.opened()
      if (attempt !== this.#attempt) return
      this.#secret = group.secret()
      const { servers = [], deviceName } = this.keeper.options
      const onProgress = (progress: PairingProgress): void => attempt.show({ progress })
      const options = {
        servers,
        deviceName,
        onProgress,
        signal: attempt.ending.signal,
        [DEVICE_ID]: group.deviceId,
      }
      const { secret, peerName } = await exchange(attempt, group, options)
      if (attempt !== this.#attempt) return
      // The attempt stays, so that an effect that joins again with the spent token changes nothing.
      this.#secret = secret
      this.#show({ ...IDLE, step: 'paired', peerName })
    } catch (cause) {
      if (attempt === this.#attempt) this.#end({ ...IDLE, step: 'failed', error: asFailure(cause) })
    }
  }

  #end(next: PairingState): void {
    const attempt = this.#attempt
    this.#attempt = this.#secret = null
    attempt?.ending.abort()
    this.#show(next)
  }

  #show(state: PairingState): void {
    this.state = state
    this.#listeners.emit()
  }
}

async function offer(
  way: Way,
  attempt: Attempt,
  options: PairOptions & { readonly secret: string },
): Promise<Paired | PairedOffline> {
  if (way === 'token') {
    const { invite, paired } = inviteByToken(options)
    attempt.show({ shown: { kind: 'token', text: invite } })
    return paired
  }
  if (way === 'code') {
    const { code, paired } = inviteByCode({
      ...options,
      confirm: (check) => ask(attempt, check),
      onLeave: () => attempt.answer?.(false),
    })
    attempt.show({ shown: { kind: 'code', text: code } })
    return paired
  }
  const offered = await inviteOffline(options)
  attempt.takeReply = offered.takeReply
  attempt.show({ shown: { kind: 'offer', text: offered.offer } })
  return offered.paired
}

function ask(attempt: Attempt, check: string): Promise<boolean> {
  return new Promise((resolve) => {
    attempt.answer = (same) => {
      attempt.show({ step: 'inviting', symbols: [] })
      resolve(same)
    }
    attempt.show({ step: 'confirming', symbols: checkSymbols(check) })
  })
}

function takeReply(attempt: Attempt, text: string): void {
  try {
    attempt.takeReply?.(text)
    attempt.show({ error: null })
  } catch (cause) {
    attempt.show({ error: asFailure(cause) })
  }
}

async function accept(
  entry: Entry | null,
  attempt: Attempt,
  options: PairOptions,
): Promise<Paired | PairedOffline> {
  if (!entry) throw new GroupError('CODE_MALFORMED', 'The text holds no invite link, six-digit code or offer')
  if (entry.kind === 'token') return joinByToken(entry.value, options)
  if (entry.kind === 'code')
    return joinByCode(entry.value, {
      ...options,
      onCheck: (check) => attempt.show({ symbols: checkSymbols(check) }),
    })
  const { reply, paired } = await joinOffline(entry.value, options)
  attempt.show({ shown: { kind: 'reply', text: reply } })
  return paired
}
