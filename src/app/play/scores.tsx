import type { ReactNode } from 'react'
import { SEATS, type BySeat } from '../../match/game.ts'
import type { MatchView } from '../../match/view.ts'
import { text } from '../text.ts'
import { Avatar } from '../ui/avatar.tsx'

export function Scores({
  view,
  names,
}: {
  readonly view: MatchView
  readonly names: BySeat<string>
}): ReactNode {
  return (
    <div className="scores">
      {(view.lineup === 'alone' ? [view.seat] : SEATS).map((seat) => {
        const own = view.lineup === 'two-devices' && seat === view.seat
        return (
          <p key={seat} className={`score seat-${seat}`} data-own={own}>
            <Avatar seat={seat} />
            <span>
              <small>{own ? text.you : names[seat]}</small>
              <strong>{view.scores[seat]}</strong>
            </span>
          </p>
        )
      })}
    </div>
  )
}
