import { useMemo, useState, type ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import type { GameKit } from '../../games/kit/kit.ts'
import type { Replay as Rebuilt } from '../../match/replay.ts'
import { FORFEIT } from '../../match/view.ts'
import { dateOf, namesIn, resultOf } from '../history/describe.ts'
import type { KeptMatch } from '../history/history.ts'
import { useHistory } from '../history/history-store.ts'
import { words as historyWords } from '../history/words.ts'
import { BackLink, paths } from '../navigation.tsx'
import { Actions, Info, Slots, useKit } from '../play/game-kit.tsx'
import { Scores } from '../play/scores.tsx'
import { useProfile } from '../profile/profile-store.ts'
import { useRooms } from '../rooms/use-rooms.ts'
import { Icon } from '../ui/icons.tsx'
import { Page, Problem } from '../ui/page.tsx'
import { replayOf, viewAt } from './replay-of.ts'
import { Scrubber } from './scrubber.tsx'
import { usePlayback } from './use-playback.ts'
import { words } from './words.ts'
import '../../games/kit/screen-reader.css'
import '../play/play.css'
import '../play/long-board.css'
import '../play/party.css'
import './replay.css'

const ignore = (): void => {}
const noCommands = (): (() => void) => ignore

export function Replay({ matchId }: { readonly matchId: string }): ReactNode {
  const match = useHistory().matches.find(({ id }) => id === matchId)
  if (!match) return <NoReplay {...words.gone} />
  const game = GAMES.find(({ id }) => id === match.game)
  return game ? <Rebuilding match={match} title={game.title} /> : <NoReplay {...words.broken} />
}

function NoReplay(problem: Readonly<Record<'title' | 'advice', string>>): ReactNode {
  return (
    <Page title={historyWords.title}>
      <Problem {...problem}>
        <BackLink className="button primary" to={paths.history}>
          {words.back}
        </BackLink>
      </Problem>
    </Page>
  )
}

interface MatchProps {
  readonly match: KeptMatch
  readonly title: string
}

function Rebuilding({ match, title }: MatchProps): ReactNode {
  const kit = useKit(match.game)
  const replay = useMemo(() => replayOf(kit.game, match), [kit, match])
  return replay ? (
    <Showing match={match} title={title} kit={kit} replay={replay} />
  ) : (
    <NoReplay {...words.broken} />
  )
}

function Showing({
  match,
  title,
  kit,
  replay,
}: MatchProps & { readonly kit: GameKit; readonly replay: Rebuilt }): ReactNode {
  const playback = usePlayback(kit.game, replay)
  const { moment, speed } = playback
  const view = useMemo(() => viewAt(kit.game, match, moment, speed), [kit, match, moment, speed])
  const names = namesIn(match, useProfile(), useRooms())
  const [info, setInfo] = useState<HTMLElement | null>(null)
  const { outcome, state } = view
  const ending =
    outcome && (outcome.reason === FORFEIT ? historyWords.forfeit : kit.describeOutcome(outcome, state))
  return (
    <main
      className={kit.longBoard ? 'play replay long-board' : 'play replay'}
      data-many={view.seats.length > 2}
    >
      <header className="play-bar">
        <BackLink className="icon-button" to={paths.history} aria-label={words.back}>
          <Icon name="close" />
        </BackLink>
        <h1>
          {words.title} <span className="spoken">{title}</span>
        </h1>
      </header>
      <Scores kit={kit} board={view} names={names} />
      <div className="game-info" ref={setInfo} />
      <div className="stage">
        <div className="board" data-testid="replay" data-tick={view.tick} data-grid={view.grid}>
          <Slots value={{ info, actions: null }}>
            <kit.Board
              view={view}
              names={names}
              daysApart={false}
              send={ignore}
              onCommand={noCommands}
              Info={Info}
              Actions={Actions}
            />
          </Slots>
        </div>
      </div>
      <div className="dock">
        <output className={ending ? undefined : 'muted'}>
          {ending ? `${resultOf(match)} · ${ending}` : dateOf(match)}
        </output>
        <Scrubber playback={playback} ticks={replay.ticks} />
      </div>
    </main>
  )
}
