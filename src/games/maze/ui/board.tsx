import { useMemo, type ReactElement } from 'react'
import type { BySeat, Heading } from '../../../match/game.ts'
import type { BoardView } from '../../../match/view.ts'
import { CanvasBoard } from '../../kit/canvas/canvas-board.tsx'
import { useCommands } from '../../kit/input.ts'
import type { BoardProps } from '../../kit/kit.ts'
import { SeatMark } from '../../kit/seat-shapes.tsx'
import { useStartLabels } from '../../kit/start-labels.ts'
import { LIVES } from '../rules/arcade-rules.ts'
import { layoutOf, LEVELS } from '../rules/levels.ts'
import { freePlayers, isArcade, type ArcadeState, type MazeState } from '../rules/state.ts'
import { words } from '../words.ts'
import { createMazePainter } from './draw.ts'
import './board.css'

export function MazeBoard({
  view,
  names,
  send,
  onCommand,
  Info,
}: BoardProps<MazeState, Heading>): ReactElement {
  const { state } = view
  const layout = layoutOf(state)
  const level = state.arcade?.level ?? 1
  const labels = useStartLabels(view, names, words.you)
  const painter = useMemo(() => createMazePainter(layout, level, labels), [layout, level, labels])
  useCommands(onCommand, ({ seat, heading }) => heading && send(seat, heading))
  return (
    <>
      <Info>
        {isArcade(state) ? <Status state={state} names={names} /> : <span>{classicLine(view)}</span>}
      </Info>
      <CanvasBoard view={view} painter={painter} label={words.board(state.pellets.size)} />
    </>
  )
}

/** How to steer, until this device's players have. Another line then keeps its place, and the board its size. */
function classicLine({ state, phase, lineup, seat }: BoardView<MazeState>): string {
  const shared = lineup === 'shared-device'
  const waits = freePlayers(state).some(
    (player) => player.heading === null && (shared || player.seat === seat),
  )
  if (!waits || phase === 'over' || phase === 'replay') return words.left(state.pellets.size)
  return shared ? words.swipeOwnHalf : words.swipe
}

interface StatusProps {
  readonly state: ArcadeState
  readonly names: BySeat<string>
}

function Status({ state: { arcade, players }, names }: StatusProps): ReactElement {
  return (
    <>
      <span className="maze-level">{words.level(arcade.level, LEVELS.length)}</span>
      <span className="maze-seats">
        {players.map(({ seat }) => (
          <span
            key={seat}
            className="maze-lives"
            role="img"
            aria-label={words.lives(names[seat], arcade.lives[seat] ?? 0)}
          >
            {Array.from({ length: LIVES }, (_, life) => (
              <SeatMark key={life} seat={seat} hollow={life >= (arcade.lives[seat] ?? 0)} />
            ))}
          </span>
        ))}
      </span>
    </>
  )
}
