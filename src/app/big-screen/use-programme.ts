import { useEffect, useEffectEvent, useRef, useState } from 'react'
import type { MatchView } from '../../match/view.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import type { Tables } from '../session/use-session.ts'
import { useWatching } from '../together/use-watching.ts'

const RESULT_MS = 15_000
/** A game of turns may lie for days, also while its players are in the room. */
const NO_MOVE_MS = 120_000

export interface Programme {
  /** Null while the code has the screen. */
  readonly view: MatchView | null
  /** Changes between the code and a match. Absent while there is no match to show. */
  readonly flip: (() => void) | undefined
}

/** What the match has come to. One that has had its time on the screen comes back when this changes. */
function momentOf({ board, session }: MatchView): string {
  return `${board.id} ${board.outcome ? 'over' : session.daysApart ? board.tick : 'live'}`
}

function holdOf({ board, session }: MatchView): number | null {
  if (!board.outcome) return session.daysApart ? NO_MOVE_MS : null
  const haveLeft = board.seats.every((seat) => !session.players[seat] || session.left[seat])
  return haveLeft && !session.daysApart ? 0 : RESULT_MS
}

/** A watcher's phone waits for its owner to move on. Nobody is at a big screen, so it moves on by itself. */
export function useProgramme(open: OpenRoom, tables: Tables): Programme {
  const { view: watched, watchable, watch } = useWatching(open, tables)
  const [pastMoment, setPastMoment] = useState<string>()
  const [asideId, setAsideId] = useState<string>()
  const [moment, holdMs] = watched ? [momentOf(watched), holdOf(watched)] : [undefined, null]
  const view = watched && moment !== pastMoment && watched.board.id !== asideId ? watched : null

  const isShown = view !== null
  useEffect(() => {
    const timer = isShown && holdMs !== null ? setTimeout(setPastMoment, holdMs, moment) : undefined
    return () => clearTimeout(timer)
  }, [isShown, moment, holdMs])

  // Of several games of turns, the one to show is the one in which somebody moves.
  const turnGames = watchable.filter(({ session }) => session.daysApart)
  const moments = turnGames.map(momentOf).join()
  const seen = useRef(moments)
  const followMove = useEffectEvent((before: readonly string[]) => {
    const moved = turnGames.find((game) => game.board.id !== asideId && !before.includes(momentOf(game)))
    if (moved && !view) watch(moved.board.id)
  })
  useEffect(() => {
    followMove(seen.current.split(','))
    seen.current = moments
  }, [moments])

  const waiting = watchable.find(({ board }) => board.id === watched?.board.id) ?? watchable[0]
  function bringBack(id: string): void {
    setAsideId(undefined)
    setPastMoment(undefined)
    if (id !== watched?.board.id) watch(id)
  }
  return {
    view,
    flip: view ? () => setAsideId(view.board.id) : waiting && (() => bringBack(waiting.board.id)),
  }
}
