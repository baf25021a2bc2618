// What a screen shows of a race: its clock, and the boards that are not its own.
import type { ReactNode } from 'react'
import { Live } from '../../kit/screen-reader.tsx'
import { SeatMark } from '../../kit/seat-shapes.tsx'
import { TICK_MS, ticksLeft, type PuzzleState, type Racer } from '../rules/state.ts'
import { countPlaced } from '../rules/tiles.ts'
import { words } from '../words.ts'
import { Miniature } from './tile-grid.tsx'

export function Clock({ state, over }: { readonly state: PuzzleState; readonly over: boolean }): ReactNode {
  const left = over ? null : ticksLeft(state)
  return (
    <>
      <span className="puzzle-time" role="timer">
        {words.time(state.ticks * TICK_MS)}
      </span>
      {left !== null && <span className="puzzle-time-left">{words.timeLeft(left * TICK_MS)}</span>}
      {state.C && <Live>{left !== null && <span className="spoken">{words.lastCall}</span>}</Live>}
    </>
  )
}

interface RacerBoardProps {
  readonly racer: Racer
  readonly name: string
  readonly url: string
}

export function RacerBoard({ racer: { seat, tiles, solvedAt }, name, url }: RacerBoardProps): ReactNode {
  const [placed, all] = [countPlaced(tiles), tiles.length - 1]
  const ms = solvedAt === undefined ? null : solvedAt * TICK_MS
  return (
    <figure
      className={`puzzle-rival seat-${seat}`}
      aria-label={ms === null ? words.rival(name, placed, all) : words.finished(name, ms)}
    >
      <Miniature tiles={tiles} url={url} />
      <figcaption>
        <SeatMark seat={seat} />
        <span>{name}</span>
        <b>{ms === null ? words.progress(placed, all) : words.exactTime(ms)}</b>
      </figcaption>
    </figure>
  )
}
