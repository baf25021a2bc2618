import { useEffect, useState } from 'react'
import type { Game } from '../../match/game.ts'
import type { Replay } from '../../match/replay.ts'
import type { Moment } from './replay-of.ts'

/** For a game with no clock. */
const TURN_MS = 700
const TOP_SPEED = 4

export interface Playback {
  readonly moment: Moment
  readonly playing: boolean
  readonly speed: number
  readonly seek: (tick: number) => void
  /** At the end it starts again. */
  readonly toggle: () => void
  readonly nextSpeed: () => void
}

function jumpTo(replay: Replay, wanted: number): Moment {
  const tick = Math.min(replay.ticks, Math.max(0, wanted))
  return { tick, state: replay.stateAt(tick), previous: null, arrivedAt: performance.now() }
}

/** Plays by itself at first, unless motion is reduced. */
export function usePlayback(game: Game, replay: Replay): Playback {
  const [moment, setMoment] = useState(() => jumpTo(replay, 0))
  const [wanted, setWanted] = useState(() => !matchMedia('(prefers-reduced-motion: reduce)').matches)
  const [speed, setSpeed] = useState(1)
  const ended = moment.tick === replay.ticks
  const playing = wanted && !ended

  useEffect(() => {
    if (!playing) return undefined
    const { tick, state, arrivedAt } = moment
    const dueAt = arrivedAt + (game.tickMs?.(state) ?? TURN_MS) / speed
    const step = (): void => setMoment({ ...jumpTo(replay, tick + 1), previous: state })
    const timer = setTimeout(step, dueAt - performance.now())
    return () => clearTimeout(timer)
  }, [game, replay, moment, playing, speed])

  return {
    moment,
    playing,
    speed,
    seek(tick) {
      setWanted(false)
      setMoment(jumpTo(replay, tick))
    },
    toggle() {
      setWanted(!playing)
      if (ended) setMoment(jumpTo(replay, 0))
    },
    nextSpeed: () => setSpeed(speed === TOP_SPEED ? 1 : 2 * speed),
  }
}
