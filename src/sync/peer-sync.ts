import type { Clock } from '../base/clock.ts'
import type { Connection } from '../net/connection.ts'
import type { Channel } from '../net/link/channel.ts'
import { compareGenerations, FIRST_GENERATION } from '../store/document/generation.ts'
import type { AppliedUpdate, Generation, Replication, StateVector } from '../store/types.ts'
import { Sender } from './sender.ts'
import { covers, EMPTY_VECTOR } from './state-vector.ts'
import type { Transfers } from './transfers.ts'
import { ABSENT, type Reply, type SyncMessage } from './wire.ts'

/** A pull that has brought nothing for this long no longer keeps us from asking another endpoint. */
const STALL_MS = 10_000

/** Which ways data must move although its holder does not offer it. */
export interface Directions {
  readonly push: boolean
  readonly pull: boolean
}

export type Exchanged = 'done' | 'unreachable' | 'absent'

/** A wait until each replica holds all that the other held, and was to hand over, when it began. */
interface Question extends Directions {
  ours: StateVector
  theirs: StateVector | null
  readonly settle: (result: Exchanged) => void
}

/** What the endpoints of one store have in common. */
export interface SyncContext {
  readonly store: string
  readonly deviceId: string | undefined
  readonly replica: Replication
  readonly clock: Clock
  readonly transfers: Transfers
  /** False once the replica is closed, and only hands over what it has. */
  readonly isTaking: () => boolean
  /** False while another endpoint is sending what this one would. `pullIfBehind` is then called again later. */
  readonly mayPull: (peer: PeerSync) => boolean
  readonly onPullEnd: () => void
}

/**
 * Keeps one store in step with one other endpoint.
 *
 * Our own writes are pushed as they happen, and merged only by a replica that holds all that came before them:
 * merged out of order, an update would delete the rows it replaces while its own rows wait. Everything else is
 * pulled. Whoever sees a state vector that it does not cover asks for the difference, one request at a time.
 *
 * Across generations the answer is the whole document. The earlier side pulls, and takes its better rows along into the
 * later generation. The later side pulls only if it withholds its own document, or the earlier one is closing.
 */
export class PeerSync {
  /** Whether we have been level since the endpoint last came within reach. */
  caughtUp = false
  /** Whether the endpoint is another device, and not a tab of this one. */
  readonly remote: boolean
  readonly #context: SyncContext
  readonly #replica: Replication
  readonly #connection: Connection
  readonly #sender: Sender
  readonly #questions = new Map<number, Question>()
  /** The open questions whether its disk has what it holds. */
  readonly #keeping = new Map<number, (kept: boolean) => void>()
  #numbersUsed = 0
  #channel: Channel | null = null
  #hasStore: boolean | null = null
  #isClosing = false
  /** In its generation: what it holds, how much of that we are to have, and how much we have copied. */
  #generation = FIRST_GENERATION
  #theirs = EMPTY_VECTOR
  #wanted = EMPTY_VECTOR
  #met = EMPTY_VECTOR
  /** In our generation: how much of ours it has copied into a later one. */
  #metByThem = EMPTY_VECTOR
  #droppedUpdate = false
  #pull: { readonly channel: Channel; readonly request: number; movedAt: number } | null = null

  constructor(context: SyncContext, connection: Connection) {
    this.#context = context
    this.#replica = context.replica
    this.#connection = connection
    this.remote = connection.greeting.id !== context.deviceId
    this.#sender = new Sender({ ...context, device: connection.greeting.id })
  }

  /** Call whenever the connection may have changed. What was on its way over another channel may be lost. */
  follow(offering = true): void {
    const { best, channels } = this.#connection
    const startsOffering = offering && !this.#sender.offering
    this.#sender.offering = offering
    if (startsOffering) this.tellState()
    // A channel that is only silent may still bring the answer.
    if (this.#pull && (best ? best !== this.#pull.channel : !channels.includes(this.#pull.channel)))
      this.#pullAgain()
    if (best === this.#channel) return
    const isFirst = this.#numbersUsed === 0
    this.#channel = best
    this.#dropKeeping()
    if (!best) return this.#giveUp('unreachable')
    // On any channel we may have said that the store is not open here.
    if (isFirst) for (const channel of channels) if (channel !== best) this.tellState(channel)
    this.#greet()
  }

  exchange(directions: Directions): Promise<Exchanged> {
    if (!this.#channel) return Promise.resolve('unreachable')
    return new Promise((resolve) => this.#ask(this.#addQuestion(directions, resolve)))
  }

  /** Resolves to whether its disk has all that we hold now. */
  async keep(): Promise<boolean> {
    if ((await this.exchange({ push: true, pull: false })) !== 'done' || !this.mayHaveStore) return false
    return new Promise((settle) => {
      this.#keeping.set(++this.#numbersUsed, settle)
      this.#sender.send(this.#channel, { kind: 'keep', question: this.#numbersUsed })
    })
  }

  get mayHaveStore(): boolean {
    return this.#channel !== null && this.#hasStore !== false
  }

  /** Whether it has the store open, and may lack something of ours. */
  get mayLackOurs(): boolean {
    return this.mayHaveStore && !this.#theyHold(this.#replica.stateVector())
  }

  close(): void {
    this.#sender.sendAsIs(this.#connection.best, ABSENT)
    this.#sender.close()
    this.#channel = this.#pull = null
    this.#giveUp('unreachable')
  }

  push(applied: AppliedUpdate): void {
    if (this.#channel && this.#sender.offering && this.#hasStore !== false)
      this.#sender.push(this.#channel, applied)
  }

  tellState(channel = this.#channel): void {
    if (this.#hasStore === false) return
    const met = { generation: this.#generation, vector: this.#met }
    this.#sender.send(
      channel,
      met.vector.size > 0 && this.#lead() > 0 ? { kind: 'met', met } : { kind: 'state' },
    )
  }

  /** Our replica has another document. Nothing that was on its way is of use, and no vector of ours means anything. */
  startOver(): void {
    this.#sender.stopUploading()
    this.#metByThem = EMPTY_VECTOR
    this.#pull = null
    this.#dropKeeping()
    for (const question of this.#questions.values())
      if (question.push) question.ours = this.#replica.stateVector()
    for (const question of this.#questions.keys()) this.#ask(question)
  }

  receive(channel: Channel, message: SyncMessage): void {
    if (message.kind === 'absent') {
      this.#hasStore = false
      // It may come back erased.
      this.#forget(FIRST_GENERATION)
      this.#metByThem = EMPTY_VECTOR
      this.#droppedUpdate = false
      return this.#giveUp('absent')
    }
    const order = compareGenerations(message.generation, this.#generation)
    // Overtaken on another channel. It asks again whatever it asked before its change of generation.
    if (order < 0) return
    if (order > 0) this.#forget(message.generation)
    if (order > 0 || !this.#hasStore) {
      // What we asked before its store was open went unheard, and so did any answer in its old generation.
      this.#hasStore = true
      this.#greet()
    }
    if (!covers(this.#theirs, message.vector)) this.#theirs = message.vector
    if (!message.withheld) this.#want(message.vector)
    this.#obey(channel, message)
    this.pullIfBehind()
    this.#settleQuestions()
  }

  pullIfBehind(): void {
    const { best, greeting } = this.#connection
    const { clock, transfers, isTaking, mayPull } = this.#context
    if (this.#pull || !best || (!this.#droppedUpdate && this.#weHold(this.#wanted))) return
    const willBePulled =
      this.#lead() > 0 && (this.#sender.offering || [...this.#questions.values()].some(({ push }) => push))
    if ((willBePulled && !this.#isClosing) || !isTaking() || !mayPull(this)) return
    this.#droppedUpdate = false
    const request = ++this.#numbersUsed
    this.#pull = { channel: best, request, movedAt: clock.now() }
    this.#sender.send(best, { kind: 'pull', request, resume: transfers.resumePoint(greeting.id) })
  }

  /** Whether this endpoint is busy sending us something that `other` would send too, or would displace. */
  isSendingSameAs(other: PeerSync): boolean {
    if (!this.#pull || !this.#channel || this.#context.clock.now() - this.#pull.movedAt >= STALL_MS)
      return false
    // A device has one download at a time, so the answers of two of its tabs would displace each other for ever.
    if (this.#connection.greeting.id === other.#connection.greeting.id) return true
    if (this.#lead() !== 0 || other.#lead() !== 0) return true
    const ours = this.#replica.stateVector()
    return [...this.#wanted].some(
      ([client, clock]) => Math.min(clock, other.#wanted.get(client) ?? 0) > (ours.get(client) ?? 0),
    )
  }

  #obey(channel: Channel, message: SyncMessage): void {
    switch (message.kind) {
      case 'live':
        if (!this.#context.isTaking()) break
        if (this.#lead() === 0 && this.#weHold(message.vector)) this.#replica.merge(message.update, this)
        else this.#droppedUpdate = true
        break
      case 'pull':
        this.#sender.answer(channel, message)
        break
      case 'stopped':
        if (message.request === this.#pull?.request) this.#pullAgain()
        break
      case 'diff':
      case 'whole':
        this.#takeReply(message)
        break
      case 'ask':
        this.#isClosing = message.closing ?? false
        if (this.#met.size > 0) this.tellState(channel)
        this.#sender.send(channel, { kind: 'answer', question: message.question })
        break
      case 'answer': {
        const question = this.#questions.get(message.question)
        if (!question) break
        question.theirs ??= question.pull || !message.withheld ? message.vector : EMPTY_VECTOR
        this.#want(question.theirs)
        break
      }
      case 'keep': {
        const answer = (kind: 'kept' | 'unkept'): void => {
          if (this.#channel) this.#sender.send(channel, { kind, question: message.question })
        }
        this.#replica.saved().then(
          () => answer('kept'),
          () => answer('unkept'),
        )
        break
      }
      case 'kept':
      case 'unkept':
        this.#keeping.get(message.question)?.(message.kind === 'kept')
        this.#keeping.delete(message.question)
        break
      case 'met': {
        const { generation, vector } = message.met
        const isOfOurs = compareGenerations(generation, this.#replica.generation()) === 0
        if (isOfOurs && covers(vector, this.#metByThem)) this.#metByThem = vector
        break
      }
      default:
    }
  }

  #takeReply(reply: Reply): void {
    const { clock, transfers, isTaking, onPullEnd } = this.#context
    if (reply.request !== this.#pull?.request || !isTaking()) return
    this.#pull.movedAt = clock.now()
    const update = transfers.receive(this.#connection.greeting.id, reply)
    if (update === 'more') return
    if (update === 'lost') return this.#pullAgain()
    this.#pull = null
    if (reply.kind === 'whole') this.#met = this.#replica.meet(this.#generation, update, this)
    else if (this.#lead() === 0) this.#replica.merge(update, this)
    this.tellState()
    onPullEnd()
  }

  /** Positive if our generation is the later one. */
  #lead(): number {
    return compareGenerations(this.#replica.generation(), this.#generation)
  }

  #weHold(theirs: StateVector): boolean {
    return covers(this.#lead() === 0 ? this.#replica.stateVector() : this.#met, theirs)
  }

  #theyHold(ours: StateVector): boolean {
    return covers(this.#lead() === 0 ? this.#theirs : this.#metByThem, ours)
  }

  #want(vector: StateVector): void {
    if (!covers(this.#wanted, vector)) this.#wanted = vector
  }

  #pullAgain(): void {
    this.#pull = null
    this.#droppedUpdate = true
    this.pullIfBehind()
  }

  /** All that we knew of it was of another document. */
  #forget(generation: Generation): void {
    this.#generation = generation
    this.#theirs = this.#wanted = this.#met = EMPTY_VECTOR
    this.#pull = null
    this.#sender.stopUploading()
    this.#dropKeeping()
    for (const question of this.#questions.values()) question.theirs = null
  }

  #greet(): void {
    if (!this.#channel) return
    if (this.#questions.size === 0) this.#addQuestion({ push: this.#sender.offering, pull: false }, () => {})
    for (const question of this.#questions.keys()) this.#ask(question)
  }

  #addQuestion(directions: Directions, settle: Question['settle']): number {
    const ours = directions.push ? this.#replica.stateVector() : EMPTY_VECTOR
    this.#questions.set(++this.#numbersUsed, { ...directions, ours, theirs: null, settle })
    return this.#numbersUsed
  }

  #ask(question: number): void {
    const withheld = !this.#sender.offering && !this.#questions.get(question)?.push
    this.#sender.send(this.#channel, { kind: 'ask', question, closing: !this.#context.isTaking() }, withheld)
  }

  #settleQuestions(): void {
    for (const [number, { ours, theirs, settle }] of this.#questions) {
      if (!theirs || !this.#theyHold(ours) || (this.#context.isTaking() && !this.#weHold(theirs))) continue
      this.#questions.delete(number)
      this.caughtUp = true
      settle('done')
    }
  }

  /** Their answers may be lost. */
  #dropKeeping(): void {
    for (const settle of this.#keeping.values()) settle(false)
    this.#keeping.clear()
  }

  #giveUp(result: Exchanged): void {
    this.#dropKeeping()
    this.caughtUp = false
    for (const { settle } of this.#questions.values()) settle(result)
    this.#questions.clear()
  }
}

export function syncWith(context: SyncContext, connection: Connection): PeerSync {
  return new PeerSync(context, connection)
}
