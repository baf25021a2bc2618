import { useEffect, useMemo, useState, useSyncExternalStore } from 'react'
import { STORE_NAME } from '../../match/records/match-store.ts'
import { isShared, type MatchView } from '../../match/view.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { findPerson, playingDevices } from '../rooms/people.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { useWatchableTurns, type Tables } from '../session/use-session.ts'

/** Long enough for a player's reload or a short loss of signal. */
const DESERTED_MS = 30_000

export interface Watching {
  /** What to show now. Its seat is null. */
  readonly view: MatchView | null
  /** The unfinished matches that other people or devices play, the live one first. */
  readonly watchable: readonly MatchView[]
  readonly watch: (id: string) => void
  /** Nothing that is being played now opens by itself again. */
  readonly stop: () => void
}

interface Watched {
  readonly id: string
  readonly byHand: boolean
  /** What else there was when it was opened. Only a newer game of turns takes the place of its result. */
  readonly others: readonly string[]
}

const idOf = ({ board }: MatchView): string => board.id

/** One who has left a party sees it as any watcher does. */
function unseated(view: MatchView | null): MatchView | null {
  if (!view || !isShared(view.board.lineup)) return null
  const { board, session } = view
  if (!board.seat) return view
  return board.lineup === 'party' && session.left[board.seat]
    ? { board: { ...board, seat: null }, session }
    : null
}

/**
 * Decides what a device with no seat shows. A match opens by itself while its players are at the table, and stays
 * through its result. Nothing opens while the device is `busy` with a game of its own.
 */
export function useWatching(open: OpenRoom, { match, turns }: Tables, busy = false): Watching {
  const { group } = open
  const { people } = useRoomView(open)
  const latest = useSyncExternalStore(match.subscribe, match.view)
  const occupancy = useSyncExternalStore(match.subscribe, match.occupancy)
  const live = useMemo(() => unseated(latest), [latest])
  const games = useWatchableTurns(turns)
  const [watched, setWatched] = useState<Watched | null>(null)
  const [dismissed, setDismissed] = useState<readonly string[]>([])
  const [staleId, setStaleId] = useState(live?.board.id)
  const hasSatDown = useSyncExternalStore(match.seating.subscribe, () =>
    Object.values(match.seating.offers()).some((offer) => offer?.device === group.deviceId),
  )

  function isAtTable(id: string): boolean {
    const person = findPerson(id, people)
    return (
      person !== undefined && playingDevices(person).some((device) => group.showsSign(device, STORE_NAME))
    )
  }
  // A text, since a snapshot must stay the same until it changes.
  const attendedGames = useSyncExternalStore(group.subscribe, () =>
    JSON.stringify(games.filter(({ session }) => Object.values(session.players).every(isAtTable)).map(idOf)),
  )
  const isAttended = (view: MatchView): boolean =>
    view === live ? occupancy?.attended === true : attendedGames.includes(JSON.stringify(idOf(view)))

  const all = live ? [live, ...games] : games
  const watchable = all.filter(({ board }) => !board.outcome)
  const current = busy ? undefined : all.find((view) => idOf(view) === watched?.id)

  function opensByItself(view: MatchView): boolean {
    if (busy || view === current || dismissed.includes(idOf(view))) return false
    // Its players take a moment to arrive, in which the lobby would flash between two matches.
    const isStarting = view === live && view.board.tick === 0 && idOf(view) !== staleId
    if (!isAttended(view) && !isStarting) return false
    const isNew = !watched?.others.includes(idOf(view))
    if (view === live)
      return !latest?.board.seat && !occupancy?.ours && (isNew || !current || !watched?.byHand)
    if (hasSatDown) return false
    return !current || ((current.board.outcome !== null || !isAttended(current)) && isNew)
  }

  const next = watchable.find(opensByItself)
  if (next) setWatched({ id: idOf(next), byHand: false, others: all.map(idOf) })
  else if (watched && !current) setWatched(null)

  const desertedId =
    current && !current.board.outcome && !watched?.byHand && !isAttended(current) && idOf(current)
  useEffect(() => {
    if (!desertedId) return undefined
    const timer = setTimeout(() => {
      setStaleId(desertedId)
      setWatched(null)
    }, DESERTED_MS)
    return () => clearTimeout(timer)
  }, [desertedId])

  return {
    view: next ?? current ?? null,
    watchable,
    watch: (id) => setWatched({ id, byHand: true, others: all.map(idOf) }),
    stop() {
      setDismissed(watchable.map(idOf))
      setWatched(null)
    },
  }
}
