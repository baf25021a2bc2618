import { useEffect, useState, type ReactElement } from 'react'
import type { Heading } from '../../match/game.ts'
import { CanvasBoard } from '../shared/canvas-board.tsx'
import type { BoardProps } from '../shared/kit.ts'
import { createMazePainter } from './draw.ts'
import { CLASSIC } from './layout.ts'
import type { MazeState } from './state.ts'
import { TEXT } from './text.ts'

export function MazeBoard({ view, send, onCommand }: BoardProps<MazeState, Heading>): ReactElement {
  const [painter] = useState(() => createMazePainter(CLASSIC))
  useEffect(() => onCommand(({ seat, heading }) => heading && send(seat, heading)), [onCommand, send])
  return <CanvasBoard view={view} painter={painter} label={TEXT.board(view.state.pellets.size)} />
}
