import { useState, type ReactElement } from 'react'
import { inPair, otherSeat, PAIR, type ByPair, type Heading, type PairSeat } from '../../../match/game.ts'
import { CanvasBoard } from '../../kit/canvas/canvas-board.tsx'
import { pointOf, type Cell } from '../../kit/grid.ts'
import { refuseFocus, useCommands } from '../../kit/input.ts'
import type { BoardProps } from '../../kit/kit.ts'
import {
  isWhole,
  LAY_MINE,
  MINES_EACH,
  roleOf,
  TICK_MS,
  TICKS_PER_SECOND,
  type HideInput,
  type HideState,
} from '../rules/state.ts'
import { GRID } from '../rules/terrain.ts'
import { words } from '../words.ts'
import { hideCollage } from './draw.ts'
import { useReplay } from './use-replay.ts'
import './board.css'

/** No finger presses one key twice this quickly, so it is a key that repeats. */
const REPEAT_MS = 95

export function HideBoard(props: BoardProps<HideState, HideInput>): ReactElement {
  const { view, names, send, onCommand, Info, Actions } = props
  const { state } = view
  const seat = view.seat && inPair(view.seat)
  const { shown, playing, toggle } = useReplay(view)
  const revealed = isWhole(state)
  const { tick, limit } = shown.state

  const [accepts] = useState(createHeldKeyFilter)
  useCommands(onCommand, ({ seat: from, heading }) => {
    if (!seat) return
    if (!heading) send(from, LAY_MINE)
    else if (accepts(heading, performance.now())) send(from, heading)
  })

  return (
    <>
      <Info>
        <span className="hide-clock">
          <progress aria-label={words.limit} max={limit} value={limit - tick} />
          <strong>{words.seconds(Math.ceil((limit - tick) / TICKS_PER_SECOND))}</strong>
        </span>
        {revealed ? (
          <span className="hide-status">{playing ? words.replaying : words.wholeChase}</span>
        ) : (
          view.phase !== 'over' && <Status state={state} seat={seat} />
        )}
      </Info>
      <CanvasBoard view={shown} painter={hideCollage} label={describeBoard(state, seat, names)} />
      <Actions>
        {revealed && (
          <button type="button" className="button" onMouseDown={refuseFocus} onClick={toggle}>
            {playing ? words.skipReplay : words.watchReplay}
          </button>
        )}
        {seat && view.phase !== 'over' && (
          <MineButton stock={state.players[seat]?.stock ?? 0} onLay={() => send(seat, LAY_MINE)} />
        )}
      </Actions>
    </>
  )
}

function Status({
  state,
  seat,
}: {
  readonly state: HideState
  readonly seat: PairSeat | null
}): ReactElement {
  if (!seat) return <span>{words.unseen}</span>
  const role = roleOf(state, seat)
  const sighting = state.players[otherSeat(seat)] && words.alarms[role]
  const alarm = state.players[seat]?.stun ? words.stunned : sighting
  return (
    <output className="hide-status" data-alarm={alarm !== null}>
      {alarm ?? words.goals[role]}
    </output>
  )
}

function MineButton({ stock, onLay }: { readonly stock: number; readonly onLay: () => void }): ReactElement {
  return (
    <button
      type="button"
      className="button hide-mine"
      aria-label={words.layMine(stock)}
      disabled={stock === 0}
      // A second finger makes no click while the first is on the pad.
      onPointerDown={onLay}
      onMouseDown={refuseFocus}
      onClick={({ detail: pointerClicks }) => pointerClicks === 0 && onLay()}
    >
      {words.mine}
      <span>
        {Array.from({ length: MINES_EACH }, (_, index) => (
          <i key={index} data-left={index < stock} />
        ))}
      </span>
    </button>
  )
}

function describeBoard({ players }: HideState, seat: PairSeat | null, names: ByPair<string>): string {
  const place = (cell: Cell | undefined, phrase: (row: number, column: number) => string): string => {
    if (cell === undefined) return ''
    const { row, column } = pointOf(GRID, cell)
    return phrase(row, column)
  }
  if (!seat) {
    const places = PAIR.map((each) =>
      place(players[each]?.cell, (...at) => words.playerAt(names[each], ...at)),
    )
    return `${words.garden} ${places.join(' ').trim() || words.unseen}`
  }
  return `${place(players[seat]?.cell, words.board)} ${place(players[otherSeat(seat)]?.cell, words.rivalAt)}`.trim()
}

/**
 * Says which presses to send: all that a finger makes, and one a tick of a held key's. The rest would queue up
 * and carry the player on after the key is let go.
 */
export function createHeldKeyFilter(): (heading: Heading, now: number) => boolean {
  let last: { readonly heading: Heading; readonly at: number } | null = null
  let dueAt = 0
  return (heading, now) => {
    const repeats = heading === last?.heading && now - last.at < REPEAT_MS
    last = { heading, at: now }
    if (repeats && now < dueAt) return false
    dueAt = (repeats ? dueAt : now) + TICK_MS
    return true
  }
}
