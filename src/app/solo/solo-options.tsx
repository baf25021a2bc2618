import { useState, useSyncExternalStore, type ReactNode } from 'react'
import { Redirect, useLocation } from 'wouter'
import type { GameListing } from '../../games/kit/kit.ts'
import type { MatchControls } from '../../match/view.ts'
import { paths } from '../navigation.tsx'
import { useKit } from '../play/game-kit.tsx'
import { GameOptions, type Choices } from '../play/game-options.tsx'
import { lastChoices, validOptions } from '../play/last-choices.ts'
import { profileStore } from '../profile/profile-store.ts'
import { Choice } from '../ui/choice.tsx'
import { takeFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icons.tsx'
import { Page } from '../ui/page.tsx'
import { useUnfinished } from './saved-matches-store.ts'
import { words } from './words.ts'
import './solo.css'

interface SoloOptionsProps {
  readonly listing: GameListing
  readonly match: MatchControls
}

export function SoloOptions({ listing, match }: SoloOptionsProps): ReactNode {
  const game = listing.id
  const kit = useKit(game)
  const [choices, setChoices] = useState<Choices>(() => ({
    options: validOptions(kit, lastChoices.of(game).options),
    attachment: null,
  }))
  const [lineup, setLineup] = useState(
    () => kit.lineups.find((each) => each === lastChoices.of(game).lineup) ?? kit.lineups[0],
  )
  const [busy, setBusy] = useState(false)
  const matchId = useSyncExternalStore(match.subscribe, () => match.view()?.board.id)
  const [replaced, setReplaced] = useState<{ matchId: string | undefined }>()
  // The store may hold a match that the index has lost, and a slow disk may not have delivered one that it lists.
  const inStore = useSyncExternalStore(match.subscribe, () => match.view()?.board.outcome === null)
  const unfinished = useUnfinished().get(game) ?? (inStore ? paths.soloMatch(game) : undefined)
  const [, navigate] = useLocation()

  // The new board arrives a moment after the tap, and the old match must not show meanwhile.
  if (replaced && matchId && matchId !== replaced.matchId)
    return <Redirect to={paths.soloMatch(game)} replace />

  function start(): void {
    setReplaced({ matchId })
    match.startHere({ game, ...choices, lineup })
    if (unfinished === paths.oldSoloMatch) profileStore.update((profile) => ({ ...profile, soloGame: null }))
  }

  // The safe button is the primary one and has the focus, so that neither habit nor Space erases a match.
  return (
    <Page title={listing.title}>
      <div className="columns">
        <img className="cover banner" src={listing.cover} alt="" />
        <section className="stack">
          <p className="lead">{kit.howTo}</p>
          {unfinished && (
            <button
              type="button"
              className="button primary"
              ref={takeFocus}
              onClick={() => navigate(unfinished, { replace: true })}
            >
              <Icon name="play" />
              {words.continue}
            </button>
          )}
          {kit.lineups.length > 1 && (
            <Choice
              testId="lineup"
              label={words.lineup}
              choices={kit.lineups.map((value) => ({ value, label: words.lineups[value] }))}
              value={lineup}
              onChange={(chosen) => {
                setLineup(chosen)
                lastChoices.remember(game, { lineup: chosen })
              }}
            />
          )}
          <GameOptions kit={kit} lineup={lineup} choices={choices} onChange={setChoices} onBusy={setBusy} />
          <button
            type="button"
            className={unfinished ? 'button danger erase-match' : 'button primary'}
            data-testid="start"
            disabled={busy}
            ref={unfinished ? undefined : takeFocus}
            onClick={start}
          >
            {!unfinished && <Icon name="play" />}
            {unfinished ? words.startAnew : words.start}
          </button>
        </section>
      </div>
    </Page>
  )
}
