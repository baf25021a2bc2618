import { useSyncExternalStore, type ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import { otherSeat, type SomeSeats } from '../../match/game.ts'
import type { MatchControls, Occupancy } from '../../match/view.ts'
import { titleOfGame } from '../play/game-kit.tsx'
import { findPerson, listOfNames, nameOf, type People } from '../rooms/people.ts'
import { useTurnEntries, type Tables } from '../session/use-session.ts'
import type { Watching } from '../together/use-watching.ts'
import { Icon } from '../ui/icons.tsx'
import { words as uiWords } from '../ui/words.ts'
import { words } from './words.ts'

/** The unfinished match that a new one would replace. One that this device cannot show is not worth keeping. */
export function useOccupancy(match: MatchControls): Occupancy | null {
  const occupancy = useSyncExternalStore(match.subscribe, match.occupancy)
  const shownId = useSyncExternalStore(match.subscribe, () => match.view()?.board.id)
  return occupancy?.ours === 'here' && occupancy.id !== shownId ? null : occupancy
}

/** Everyone in those seats but this device's person. */
function othersIn(players: SomeSeats<string>, people: People): { readonly name: string }[] {
  return Object.values(players)
    .filter((id) => findPerson(id, people) !== people.own)
    .map((id) => ({ name: nameOf(id, people) }))
}

export function describeOccupancy(
  { game, players, attended, ours }: Omit<Occupancy, 'id'>,
  people: People,
): string {
  const others = othersIn(players, people)
  const [names, title] = [listOfNames(others) || uiWords.bot, titleOf(game)]
  if (ours === 'here' && attended) return words.ongoing.goesOn(names, title)
  if (ours) return (ours === 'here' ? words.ongoing.aside : words.ongoing.elsewhere)(names, title)
  return (attended ? words.ongoing.othersPlay : words.ongoing.othersAside)(names, title, others.length > 1)
}

function titleOf(game: string): string {
  return titleOfGame(game) ?? words.game
}

interface OngoingGamesProps extends Tables {
  readonly people: People
  readonly watching: Watching
  readonly onResume: () => void
}

/** The room's live match and its games of turns, each with the way to its board. */
export function OngoingGames({ people, match, turns, watching, onResume }: OngoingGamesProps): ReactNode {
  const occupancy = useOccupancy(match)
  const entries = useTurnEntries(turns)
  const canWatchLive = watching.watchable.some(({ board }) => board.id === occupancy?.id)
  return (
    <>
      {occupancy && !occupancy.ours && !canWatchLive && (
        <output className="ongoing" data-testid="who-plays">
          <Cover game={occupancy.game} />
          <span>{describeOccupancy(occupancy, people)}</span>
        </output>
      )}
      {occupancy?.ours && (
        <Card
          testId="own-match"
          game={occupancy.game}
          action={occupancy.ours === 'here' ? words.ongoing.resume : words.ongoing.playHere}
          detail={describeOccupancy(occupancy, people)}
          urgent={false}
          onOpen={() => (occupancy.ours === 'here' ? onResume() : match.takeOver())}
        />
      )}
      {entries.map(({ view: { board, session }, prospect }) => {
        const rival = nameOf((board.seat && session.players[otherSeat(board.seat)]) ?? '', people)
        return (
          prospect && (
            <Card
              key={board.id}
              testId="turn-game"
              game={board.game.id}
              action={words.ongoing.prospects[prospect](rival)}
              detail={words.ongoing.against(rival, titleOf(board.game.id))}
              urgent={prospect !== 'their-turn'}
              onOpen={() => turns?.open(board.id)}
            />
          )
        )
      })}
      {watching.watchable.map(({ board: { id, game }, session }) => {
        const live = id === occupancy?.id ? occupancy : null
        return (
          <Card
            key={id}
            testId={live && !live.ours ? 'who-plays' : 'watch-game'}
            game={game.id}
            action={words.ongoing.watch}
            detail={describeOccupancy(
              live ?? { game: game.id, players: session.players, attended: true, ours: null },
              people,
            )}
            urgent={false}
            onOpen={() => watching.watch(id)}
          />
        )
      })}
    </>
  )
}

interface CardProps {
  readonly testId: string
  readonly game: string
  readonly action: string
  readonly detail: string
  readonly urgent: boolean
  readonly onOpen: () => void
}

function Card({ testId, game, action, detail, urgent, onOpen }: CardProps): ReactNode {
  return (
    <button type="button" className="ongoing" data-testid={testId} data-urgent={urgent} onClick={onOpen}>
      <Cover game={game} />
      <span>
        <strong>{action}</strong> <small>{detail}</small>
      </span>
      <Icon name="right" />
    </button>
  )
}

function Cover({ game }: { readonly game: string }): ReactNode {
  const cover = GAMES.find(({ id }) => id === game)?.cover
  return cover && <img className="cover" src={cover} alt="" />
}
