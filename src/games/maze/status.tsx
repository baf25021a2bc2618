import type { ReactElement } from 'react'
import type { BySeat } from '../../match/game.ts'
import type { ArcadeState } from './state.ts'
import { TEXT } from './text.ts'
import { LEVELS } from './levels.ts'
import { LIVES } from './arcade-rules.ts'
import './status.css'

interface StatusProps {
  readonly state: ArcadeState
  readonly names: BySeat<string>
}

export function Status({ state: { arcade, players }, names }: StatusProps): ReactElement {
  return (
    <>
      <span className="maze-level">{TEXT.level(arcade.level, LEVELS.length)}</span>
      <span className="maze-seats">
        {players.map(({ seat }) => (
          <span
            key={seat}
            className={`maze-lives seat-${seat}`}
            role="img"
            aria-label={TEXT.lives(names[seat], arcade.lives[seat])}
          >
            {Array.from({ length: LIVES }, (_, life) => (
              <i key={life} data-lost={life >= arcade.lives[seat]} />
            ))}
          </span>
        ))}
      </span>
    </>
  )
}
