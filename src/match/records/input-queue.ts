import type { Json } from '../game.ts'
import { MAX_QUEUED_INPUTS, type QueuedInput } from './schemas.ts'

/** Quick inputs wait their turn, but no further ahead than a player can have meant. */
const MAX_TICKS_AHEAD = 3

export function untaken(queue: readonly QueuedInput[], taken: number): QueuedInput[] {
  return queue.filter(([serial]) => serial > taken)
}

export interface InputSlot {
  /** The first tick whose inputs this device has not yet declared complete. */
  readonly tick: number
  readonly perTick: number
  readonly taken: number
  /**
   * Which waiting inputs a new one replaces: all during a countdown, the last of a full queue while ticks run,
   * and none in a game of turns, where the host may take an input at any moment.
   */
  readonly replaces: 'all' | 'overflow' | 'none'
}

/** Adds an input for the first tick with room for it. */
export function enqueue(queue: readonly QueuedInput[], input: Json, slot: InputSlot): QueuedInput[] {
  const kept = untaken(queue, slot.taken)
  if (slot.replaces === 'all') kept.length = 0
  if (kept.length >= MAX_QUEUED_INPUTS) return kept
  const tickAfter = (): number =>
    Math.max(slot.tick, kept.at(-1)?.[1] ?? 0, (kept.at(-slot.perTick)?.[1] ?? 0) + 1)
  if (slot.replaces === 'overflow' && tickAfter() >= slot.tick + MAX_TICKS_AHEAD) kept.pop()
  return [...kept, [(kept.at(-1)?.[0] ?? slot.taken) + 1, tickAfter(), input]]
}

/** The inputs that a tick takes, oldest first. */
export function dueInputs(queue: readonly QueuedInput[], slot: Omit<InputSlot, 'replaces'>): QueuedInput[] {
  return untaken(queue, slot.taken)
    .filter(([, tick]) => tick <= slot.tick)
    .slice(0, slot.perTick)
}
