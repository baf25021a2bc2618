import { useMemo, type ReactElement } from 'react'
import { CanvasBoard } from '../../kit/canvas/canvas-board.tsx'
import { refuseFocus, useCommands, usePortrait } from '../../kit/input.ts'
import type { BoardProps, Command } from '../../kit/kit.ts'
import { useStartLabels } from '../../kit/start-labels.ts'
import {
  FASTER,
  isParty,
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
  const { view, names, send, onCommand, Info, Actions } = props
  const { state, phase, lineup, seat: own } = view
  const upright = usePortrait()
  const labels = useStartLabels(view, names, words.you)
  const painter = useMemo(
    () => createSnakePainter(upright, state.wrap, labels),
    [upright, state.wrap, labels],
  )
  const level = levelOf(state)
  const out = own !== null && lineup !== 'shared-device' && !snakeOf(state, own)?.alive
  // With only the computer left, the key and the button for speed skip to the result.
  const maySkip = out && lineup === 'bot' && !isParty(state)

  function obey(command: Command): void {
    if (!own) return
    if (maySkip && command.action) return send(own, SKIP)
    // Two players on one device share the key and the button, which must outlive either snake.
    const shared = command.action && lineup === 'shared-device'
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
      {own && phase !== 'over' && (
        <Actions>
          <button
            type="button"
            className="button"
            disabled={maySkip ? state.skipping : out || level === TOP_LEVEL}
            onMouseDown={refuseFocus}
            onClick={() => obey({ seat: own, action: FASTER })}
          >
            {maySkip ? words.skip : words.faster}
          </button>
        </Actions>
      )}
    </>
  )
}
