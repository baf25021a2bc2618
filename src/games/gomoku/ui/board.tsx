import { useEffect, useEffectEvent, useState, type ReactElement } from 'react'
import { inPair, otherSeat } from '../../../match/game.ts'
import { isShared } from '../../../match/view.ts'
import type { Cell } from '../../kit/grid.ts'
import { refuseFocus, useCommands } from '../../kit/input.ts'
import type { BoardProps } from '../../kit/kit.ts'
import { SpokenLog } from '../../kit/screen-reader.tsx'
import { moveRequestFor, searchInWorker } from '../bot/bot.ts'
import { middleOf } from '../rules/lines.ts'
import { canAskTakeback, canPlace, shownState } from '../rules/rules.ts'
import { seatToMove, type GomokuInput, type GomokuState } from '../rules/state.ts'
import { words } from '../words.ts'
import { statusOf, tellMoves, type Hint } from './narration.ts'
import { moveCursor, StoneGrid } from './stone-grid.tsx'
import './board.css'

type Choice = readonly [label: string, act: () => void, enabled: boolean]

export function GomokuBoard(props: BoardProps<GomokuState, GomokuInput>): ReactElement {
  const { view, names, daysApart, send, onCommand, Info, Actions } = props
  const { lineup } = view
  const shared = lineup === 'shared-device'
  const state = shownState(view)
  const at = state.moveNumber
  const watching = view.seat === null
  const seat = shared || !view.seat ? seatToMove(state) : inPair(view.seat)
  const playing = view.phase === 'playing' && !watching
  // Days apart, consent that crossed a winning stone on the way would take the result back.
  const awaitsConsent = daysApart && state.asking === seat
  const ownTurn = playing && seatToMove(state) === seat && !awaitsConsent
  /** On one device an undo is for whoever moved last. */
  const asker = shared ? otherSeat(seat) : seat
  const mayTakeBack = playing && canAskTakeback(state, asker)
  const asked = !watching && state.asking === otherSeat(seat)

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

  useCommands(onCommand, ({ heading, action }) => {
    // After the result the arrows still move the focus, so that a screen reader can go over the board.
    if (heading && view.phase !== 'paused') aim(moveCursor(state.size, cursor, heading))
    if (!playing) return
    if (action === 'place') place(cursor)
    else if (action === 'hint') askHint()
    else if (action === 'refuse' && asked) send(seat, { kind: 'refuse', at })
    else if (action === 'take-back' && asked) send(seat, { kind: 'allow', at })
    else if (action === 'take-back') takeBack()
  })

  function choices(): Choice[] {
    if (asked)
      return [
        [words.allow, () => send(seat, { kind: 'allow', at }), playing],
        [words.refuse, () => send(seat, { kind: 'refuse', at }), playing],
      ]
    if (resigning)
      return [
        [words.giveUp, () => send(seat, { kind: 'resign' }), playing],
        [words.playOn, () => setResigningAt(null), true],
      ]
    return [
      [words.place, () => place(cursor), mayPlace],
      [words.hint, askHint, ownTurn],
      [isShared(lineup) ? words.takeBack : words.undo, takeBack, mayTakeBack],
      [words.resign, () => setResigningAt(at), playing],
    ]
  }

  const tapped = mayPlace && tappedAt === at ? cursor : null
  return (
    <div className="gomoku">
      <SpokenLog
        label={words.spoken.moves}
        subject={state}
        version={at}
        tell={(before, after) => tellMoves(before, after, names)}
      />
      <Info>
        <output className="gomoku-status" data-urgent={resigning || asked}>
          {!view.outcome &&
            statusOf({ state, lineup, seat: watching ? null : seat, names, hint, tapped, resigning })}
        </output>
      </Info>
      <StoneGrid
        state={state}
        names={names}
        frame={view.outcome ? view.outcome.winner : seatToMove(state)}
        cursor={cursor}
        aiming={watching || view.outcome || view.phase === 'replay' ? null : ownTurn ? 'ready' : 'waiting'}
        hint={ownTurn && typeof hint === 'number' ? hint : null}
        watching={watching}
        onAim={aim}
        onTap={tap}
        onPlace={place}
      />
      {!view.outcome && !watching && (
        <Actions>
          <div className="gomoku-actions">
            {choices().map(([label, act, enabled], index) => (
              <button
                key={label}
                type="button"
                className={index === 0 && !resigning ? 'button primary' : 'button'}
                disabled={!enabled}
                onMouseDown={refuseFocus}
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

/** A hint belongs to one board: the next move drops it, and stops the search if that is still running. */
function useHint(state: GomokuState, onFound: (cell: Cell) => void): readonly [Hint, ask: () => void] {
  const [asked, setAsked] = useState<{ readonly about: GomokuState; readonly hint: Hint } | null>(null)
  const current = asked?.about.moveNumber === state.moveNumber ? asked : null
  const about = current?.hint === 'seeking' ? current.about : null
  const found = useEffectEvent(onFound)

  useEffect(() => {
    if (!about) return undefined
    const search = new AbortController()
    searchInWorker(moveRequestFor(about, seatToMove(about), 'hard'), search.signal).then(
      (cell) => {
        setAsked({ about, hint: cell })
        found(cell)
      },
      () => search.signal.aborted || setAsked({ about, hint: 'failed' }),
    )
    return () => search.abort()
  }, [about])

  return [current?.hint ?? null, () => setAsked({ about: about ?? state, hint: 'seeking' })]
}
