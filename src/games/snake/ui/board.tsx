import { useMemo, type ReactElement } from 'react'
import { CanvasBoard } from '../../kit/canvas/canvas-board.tsx'
import { refuseFocus, useCommands, usePortrait } from '../../kit/input.ts'
import type { BoardProps, Command } from '../../kit/kit.ts'
import {
  FASTER,
  levelOf,
  SKIP,
  snakeOf,
  TOP_LEVEL,
  type SnakeInput,
  type SnakeState,
} from '../rules/state.ts'
import { words } from '../words.ts'
import { createSnakePainter } from './draw.ts'
import { inputFor } from './steering.ts'

export function SnakeBoard(props: BoardProps<SnakeState, SnakeInput>): ReactElement {
  const { view, send, onCommand, Info, Actions } = props
  const { state, phase } = view
  const upright = usePortrait()
  const painter = useMemo(() => createSnakePainter(upright, state.wrap), [upright, state.wrap])
  const level = levelOf(state)
  // With only the computer left, the key and the button for speed skip to the result.
  const watching = view.lineup === 'bot' && !snakeOf(state, view.seat)?.alive

  function obey(command: Command): void {
    if (watching && command.action) return send(view.seat, SKIP)
    // Two players on one device share the key and the button, which must outlive either snake.
    const shared = command.action && view.lineup === 'shared-device'
    const seat = (shared && state.snakes.find(({ alive }) => alive)?.seat) || command.seat
    const input = inputFor(view, { ...command, seat }, upright)
    if (input !== null) send(seat, input)
  }
  useCommands(onCommand, obey)

  return (
    <>
      <Info>
        <span>{words.level(level)}</span>
        <span role="timer">{words.time(Math.floor(state.elapsedMs / 1000))}</span>
      </Info>
      <CanvasBoard view={view} painter={painter} label={words.board(state.foods.length)} />
      {phase !== 'over' && (
        <Actions>
          <button
            type="button"
            className="button"
            disabled={watching ? state.skipping : level === TOP_LEVEL}
            onMouseDown={refuseFocus}
            onClick={() => obey({ seat: view.seat, action: FASTER })}
          >
            {watching ? words.skip : words.faster}
          </button>
        </Actions>
      )}
    </>
  )
}
