import type { Connection } from '../net/connection.ts'
import type { Channel } from '../net/link/channel.ts'
import type { AppliedUpdate, Replication, StateVector } from '../store/types.ts'
import { covers, EMPTY_VECTOR } from './state-vector.ts'
import { SyncWire, type SyncMessage } from './wire.ts'

/** Which ways data must move although its holder does not offer it. */
export interface Directions {
  readonly push: boolean
  readonly pull: boolean
}

export type Exchanged = 'done' | 'unreachable' | 'absent'

/** A wait until each replica holds all that the other held, and was to hand over, when it began. */
interface Question extends Directions {
  readonly ours: StateVector
  theirs: StateVector | null
  readonly settle: (result: Exchanged) => void
}

/**
 * Keeps one store in step with one other endpoint.
 *
 * Our own writes are pushed as they happen, and merged only by a replica that holds all that came before them:
 * merged out of order, an update would delete the rows it replaces while its own rows wait. Everything else is
 * pulled. Whoever sees a state vector that it does not cover asks for the difference, one request at a time.
 */
export class PeerSync {
  /** Whether we have been level since the endpoint last came within reach. */
  caughtUp = false
  readonly #store: string
  readonly #replica: Replication
  readonly #connection: Connection
  readonly #questions = new Map<number, Question>()
  #questionsAsked = 0
  #channel: Channel | null = null
  #hasStore: boolean | null = null
  #offering = true
  /** What it holds, and how much of that we are to have. */
  #theirs = EMPTY_VECTOR
  #wanted = EMPTY_VECTOR
  #droppedUpdate = false
  #pullingOn: Channel | null = null

  constructor(store: string, replica: Replication, connection: Connection) {
    this.#store = store
    this.#replica = replica
    this.#connection = connection
  }

  /** Call whenever the connection may have changed. What was on its way over another channel may be lost. */
  follow(offering = true): void {
    const { best, channels } = this.#connection
    const startsOffering = offering && !this.#offering
    this.#offering = offering
    if (startsOffering) this.tellState()
    if (this.#pullingOn && this.#pullingOn !== best) {
      this.#pullingOn = null
      this.#pullIfBehind(true)
    }
    if (best === this.#channel) return
    this.#channel = best
    if (!best) return this.#giveUp('unreachable')
    // On any channel we may have said that the store is not open here.
    if (this.#questionsAsked === 0)
      for (const channel of channels) if (channel !== best) this.tellState(channel)
    this.#greet()
  }

  exchange(directions: Directions): Promise<Exchanged> {
    if (!this.#channel) return Promise.resolve('unreachable')
    return new Promise((resolve) => this.#ask(this.#addQuestion(directions, resolve)))
  }

  close(): void {
    this.#send(this.#connection.best, { kind: 'absent', vector: EMPTY_VECTOR })
    this.#channel = null
    this.#giveUp('unreachable')
  }

  push({ update, before }: AppliedUpdate): void {
    if (this.#offering && this.#hasStore !== false)
      this.#send(this.#channel, { kind: 'live', vector: before, update })
  }

  tellState(channel = this.#channel): void {
    if (this.#hasStore !== false) this.#send(channel, { kind: 'state', vector: this.#replica.stateVector() })
  }

  receive(channel: Channel, message: SyncMessage): void {
    if (message.kind === 'absent') {
      this.#hasStore = false
      // It may come back erased.
      this.#theirs = this.#wanted = EMPTY_VECTOR
      this.#pullingOn = null
      return this.#giveUp('absent')
    }
    if (!this.#hasStore) {
      // What we asked before its store was open went unheard.
      this.#hasStore = true
      this.#greet()
    }
    if (!covers(this.#theirs, message.vector)) this.#theirs = message.vector
    if (!message.withheld) this.#want(message.vector)
    this.#obey(channel, message)
    this.#pullIfBehind(false)
    this.#settleQuestions()
  }

  #obey(channel: Channel, message: SyncMessage): void {
    const vector = this.#replica.stateVector()
    switch (message.kind) {
      case 'live':
        if (covers(vector, message.vector)) this.#replica.merge(message.update, this)
        else this.#droppedUpdate = true
        break
      case 'pull':
        this.#send(channel, { kind: 'diff', vector, update: this.#replica.updateSince(message.vector) })
        break
      case 'diff':
        this.#replica.merge(message.update, this)
        if (channel === this.#pullingOn) this.#pullingOn = null
        this.tellState()
        break
      case 'ask':
        this.#send(channel, { kind: 'answer', vector, question: message.question })
        break
      case 'answer': {
        const question = this.#questions.get(message.question)
        if (!question) break
        question.theirs ??= question.pull || !message.withheld ? message.vector : EMPTY_VECTOR
        this.#want(question.theirs)
        break
      }
      default:
    }
  }

  #want(vector: StateVector): void {
    if (!covers(this.#wanted, vector)) this.#wanted = vector
  }

  #pullIfBehind(surelyBehind: boolean): void {
    this.#droppedUpdate ||= surelyBehind
    const { best } = this.#connection
    if (this.#pullingOn || !best) return
    const vector = this.#replica.stateVector()
    if (!this.#droppedUpdate && covers(vector, this.#wanted)) return
    this.#droppedUpdate = false
    this.#pullingOn = best
    this.#send(best, { kind: 'pull', vector })
  }

  #greet(): void {
    if (!this.#channel) return
    if (this.#questions.size === 0) this.#addQuestion({ push: this.#offering, pull: false }, () => {})
    for (const question of this.#questions.keys()) this.#ask(question)
  }

  #addQuestion(directions: Directions, settle: Question['settle']): number {
    const ours = directions.push ? this.#replica.stateVector() : EMPTY_VECTOR
    this.#questions.set(++this.#questionsAsked, { ...directions, ours, theirs: null, settle })
    return this.#questionsAsked
  }

  #ask(question: number): void {
    const withheld = !this.#offering && !this.#questions.get(question)?.push
    this.#send(this.#channel, { kind: 'ask', vector: this.#replica.stateVector(), question, withheld })
  }

  #settleQuestions(): void {
    for (const [number, { ours, theirs, settle }] of this.#questions) {
      if (!theirs || !covers(this.#theirs, ours) || !covers(this.#replica.stateVector(), theirs)) continue
      this.#questions.delete(number)
      this.caughtUp = true
      settle('done')
    }
  }

  #giveUp(result: Exchanged): void {
    this.caughtUp = false
    for (const { settle } of this.#questions.values()) settle(result)
    this.#questions.clear()
  }

  #send(channel: Channel | null, message: SyncMessage): void {
    if (channel) SyncWire.of(channel).send(this.#store, { withheld: !this.#offering, ...message })
  }
}
