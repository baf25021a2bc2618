import * as v from 'valibot'
import { bySeat, type BySeat, type Game, type Json } from './game.ts'
import { Recording } from './records/schemas.ts'
import { parse } from './validate.ts'

/** Scrubbing steps at most this many ticks, and a long match need not keep every state. */
const KEYFRAME_TICKS = 32

export interface Replay<State = unknown> {
  readonly ticks: number
  /** The whole state, secrets and all, after that many ticks. */
  stateAt(tick: number): State
}

/** Plays a match again from its seed and inputs. Throws if the recording is not one of this game. */
export function rebuild<State>(game: Game<State>, recording: Recording): Replay<State> {
  const { options, seed, round, players, ticks, inputs } = v.parse(Recording, recording)
  const byTick = new Map<number, BySeat<Json[]>>()
  for (const [tick, seat, input] of inputs) {
    const due = byTick.get(tick) ?? bySeat((): Json[] => [])
    due[seat].push(parse(game.input, input, 'BAD_INPUT'))
    byTick.set(tick, due)
  }

  function run(state: State, from: number, to: number): State {
    let latest = state
    for (let tick = from + 1; tick <= to; tick++)
      latest = game.step(latest, byTick.get(tick) ?? bySeat((): Json[] => []))
    return latest
  }

  let keyframe = game.setup({ options: parse(game.options, options, 'BAD_OPTION'), seed, round, players })
  const keyframes = [keyframe]
  for (let tick = KEYFRAME_TICKS; tick <= ticks; tick += KEYFRAME_TICKS) {
    keyframe = run(keyframe, tick - KEYFRAME_TICKS, tick)
    keyframes.push(keyframe)
  }

  return {
    ticks,
    stateAt(wanted) {
      const tick = Math.min(ticks, Math.max(0, wanted))
      const index = Math.floor(tick / KEYFRAME_TICKS)
      return run(keyframes[index] ?? keyframe, index * KEYFRAME_TICKS, tick)
    },
  }
}
