import type { ReactNode } from 'react'
import type { GameKit } from '../../games/kit/kit.ts'
import { Live } from '../../games/kit/screen-reader.tsx'
import { SEATS, type BySeat } from '../../match/game.ts'
import type { MatchView } from '../../match/view.ts'
import { Avatar } from '../ui/icons.tsx'
import { words as uiWords } from '../ui/words.ts'
import { Countdown } from './overlay.tsx'
import { words } from './words.ts'

interface ScoresProps {
  readonly kit: GameKit
  readonly view: MatchView
  readonly names: BySeat<string>
}

export function Scores({ kit, view, names }: ScoresProps): ReactNode {
  return (
    <div className="scores">
      {(view.lineup === 'alone' ? [view.seat] : SEATS).map((seat) => {
        const own = view.lineup === 'two-devices' && seat === view.seat
        const out = kit.isOut?.(view.state, seat) ?? false
        return (
          <div key={seat} className={`score seat-${seat}`} data-own={own}>
            <Avatar seat={seat} out={out} />
            <span>
              <small>{own ? uiWords.you : names[seat]}</small>
              <strong data-words={kit.describeSeat !== undefined}>
                {kit.describeSeat?.(view, seat) ?? view.scores[seat]}
              </strong>
            </span>
            <Countdown view={view} seat={seat} />
            {/* Not shown, since a line of text would take room from the board in the middle of play. */}
            {kit.isOut && (
              <Live>
                {out && !view.outcome && (
                  <p className="spoken">{own ? words.youAreOut : words.isOut(names[seat])}</p>
                )}
              </Live>
            )}
          </div>
        )
      })}
    </div>
  )
}
