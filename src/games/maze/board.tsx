import { useMemo, type ReactElement } from 'react'
import type { Heading } from '../../match/game.ts'
import { CanvasBoard } from '../kit/canvas/canvas-board.tsx'
import { useCommands } from '../kit/input.ts'
import type { BoardProps } from '../kit/kit.ts'
import { createMazePainter } from './draw.ts'
import { layoutOf } from './levels.ts'
import { isArcade, type MazeState } from './state.ts'
import { Status } from './status.tsx'
import { TEXT } from './text.ts'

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
  const painter = useMemo(() => createMazePainter(layout, level), [layout, level])
  useCommands(onCommand, ({ seat, heading }) => heading && send(seat, heading))
  return (
    <>
      {isArcade(state) && (
        <Info>
          <Status state={state} names={names} />
        </Info>
      )}
      <CanvasBoard view={view} painter={painter} label={TEXT.board(state.pellets.size)} />
    </>
  )
}
