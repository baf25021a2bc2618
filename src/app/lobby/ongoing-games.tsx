import { useSyncExternalStore, type ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import { otherSeat } from '../../match/game.ts'
import type { MatchControls, Occupancy } from '../../match/view.ts'
import { findPerson, nameOf, type People } from '../rooms/people.ts'
import { useTurnEntries, type Tables } from '../session/use-session.ts'
import { Icon } from '../ui/icons.tsx'
import { words } from './words.ts'

/** The unfinished match that a new one would replace. One that this device cannot show is not worth keeping. */
export function useOccupancy(match: MatchControls): Occupancy | null {
  const occupancy = useSyncExternalStore(match.subscribe, match.occupancy)
  const shownId = useSyncExternalStore(match.subscribe, () => match.view()?.id)
  return occupancy?.ours === 'here' && occupancy.id !== shownId ? null : occupancy
}

export function describeOccupancy({ game, players, attended, ours }: Occupancy, people: People): string {
  const title = titleOf(game)
  if (!ours) {
    const [first, second] = [nameOf(players.A, people), nameOf(players.B, people)]
    return (attended ? words.ongoing.othersPlay : words.ongoing.othersAside)(first, second, title)
  }
  const rival = nameOf(findPerson(players.A, people) === people.own ? players.B : players.A, people)
  return (ours === 'here' ? words.ongoing.aside : words.ongoing.elsewhere)(rival, title)
}

function titleOf(game: string): string {
  return GAMES.find(({ id }) => id === game)?.title ?? words.game
}

interface OngoingGamesProps extends Tables {
  readonly people: People
  readonly onResume: () => void
}

/** The room's live match and this person's games of turns, each with the way to its board. */
export function OngoingGames({ people, match, turns, onResume }: OngoingGamesProps): ReactNode {
  const occupancy = useOccupancy(match)
  const entries = useTurnEntries(turns)
  return (
    <>
      {occupancy && !occupancy.ours && (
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
      {entries.map(({ view: { id, game, players, seat }, prospect }) => {
        const rival = nameOf(players[otherSeat(seat)], people)
        return (
          prospect && (
            <Card
              key={id}
              testId="turn-game"
              game={game.id}
              action={words.ongoing.prospects[prospect](rival)}
              detail={words.ongoing.against(rival, titleOf(game.id))}
              urgent={prospect !== 'their-turn'}
              onOpen={() => turns?.open(id)}
            />
          )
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
