import { useEffect, useEffectEvent, useState, type ReactElement } from 'react'
import { otherSeat } from '../../match/game.ts'
import type { Cell } from '../shared/grid.ts'
import type { BoardProps, Command } from '../shared/kit.ts'
import { moveCursor } from './cursor.ts'
import './gomoku.css'
import { middleOf } from './lines.ts'
import { Points } from './points.tsx'
import { applyInput, canAskTakeback, canPlace } from './rules.ts'
import { seatToMove, type GomokuInput, type GomokuState } from './state.ts'
import { lastMoveOf, statusOf } from './status.ts'
import { TEXT } from './text.ts'
import { useHint } from './use-hint.ts'

type Choice = readonly [label: string, act: () => void, enabled: boolean]

export function GomokuBoard(props: BoardProps<GomokuState, GomokuInput>): ReactElement {
  const { view, names, send, onCommand, Info, Actions } = props
  const { lineup } = view
  const shared = lineup === 'shared-device'
  // One's own stone shows before the host has confirmed it.
  const state = view.pending[view.seat].reduce((now, input) => applyInput(now, view.seat, input), view.state)
  const at = state.moveNumber
  const seat = shared ? seatToMove(state) : view.seat
  const playing = view.phase === 'playing'
  const ownTurn = playing && seatToMove(state) === seat
  /** On one device an undo is for whoever moved last. */
  const asker = shared ? otherSeat(seat) : seat
  const mayTakeBack = playing && canAskTakeback(state, asker)

  const [cursor, setCursor] = useState(() => middleOf(state.size))
  // These hold a move number, so that they lapse when the board changes.
  const [tappedAt, setTappedAt] = useState<number | null>(null)
  const [resigningAt, setResigningAt] = useState<number | null>(null)
  const [hint, seekHint] = useHint(state, aim)
  const mayPlace = ownTurn && canPlace(state, seat, cursor)
  const resigning = resigningAt === at

  function aim(cell: Cell): void {
    setCursor(cell)
    setTappedAt(null)
  }

  function place(cell: Cell): void {
    aim(cell)
    if (ownTurn && canPlace(state, seat, cell)) send(seat, { kind: 'place', at, cell })
  }

  function tap(cell: Cell): void {
    if (cell === cursor && (tappedAt === at || hint === cell)) return place(cell)
    setCursor(cell)
    setTappedAt(at)
  }

  function askHint(): void {
    if (!ownTurn) return
    if (!state.aided.includes(seat)) send(seat, { kind: 'took-hint' })
    seekHint()
  }

  function takeBack(): void {
    if (!mayTakeBack) return
    send(asker, { kind: 'ask-takeback', at })
    if (shared) send(seat, { kind: 'allow', at })
  }

  const obey = useEffectEvent(({ heading, action }: Command) => {
    if (!playing) return
    if (heading) aim(moveCursor(state.size, cursor, heading))
    else if (action === 'place') place(cursor)
    else if (action === 'hint') askHint()
    else takeBack()
  })
  useEffect(() => onCommand((command) => obey(command)), [onCommand])

  function choices(): Choice[] {
    if (state.asking === otherSeat(seat))
      return [
        [TEXT.allow, () => send(seat, { kind: 'allow', at }), playing],
        [TEXT.refuse, () => send(seat, { kind: 'refuse', at }), playing],
      ]
    if (resigning)
      return [
        [TEXT.giveUp, () => send(seat, { kind: 'resign' }), playing],
        [TEXT.playOn, () => setResigningAt(null), true],
      ]
    return [
      [TEXT.place, () => place(cursor), mayPlace],
      [TEXT.hint, askHint, ownTurn],
      [lineup === 'two-devices' ? TEXT.takeBack : TEXT.undo, takeBack, mayTakeBack],
      [TEXT.resign, () => setResigningAt(at), playing],
    ]
  }

  const tapped = mayPlace && tappedAt === at ? cursor : null
  return (
    <div className="gomoku">
      <Info>
        <output className="gomoku-status" data-urgent={resigning || state.asking === otherSeat(seat)}>
          <span className="gomoku-spoken">{lastMoveOf(state, names)} </span>
          {!view.outcome && statusOf({ state, lineup, seat, names, hint, tapped, resigning })}
        </output>
      </Info>
      <Points
        state={state}
        names={names}
        frame={view.outcome ? view.outcome.winner : seatToMove(state)}
        cursor={cursor}
        aiming={view.outcome ? null : ownTurn ? 'ready' : 'waiting'}
        hint={ownTurn && typeof hint === 'number' ? hint : null}
        onAim={aim}
        onTap={tap}
        onPlace={place}
      />
      {!view.outcome && (
        <Actions>
          <div className="gomoku-actions">
            {choices().map(([label, act, enabled], index) => (
              <button
                key={label}
                type="button"
                className={index === 0 && !resigning ? 'button primary' : 'button'}
                disabled={!enabled}
                // A button that kept the focus would take the next Enter, which is meant for the board.
                onMouseDown={(event) => event.preventDefault()}
                onClick={act}
              >
                {label}
              </button>
            ))}
          </div>
        </Actions>
      )}
    </div>
  )
}
