import type { ReactNode } from 'react'
import type { Seat } from '../../match/game.ts'

/** A seat's face: round for A and square for B, so that colour is never the only difference. */
export function Avatar({ seat }: { readonly seat: Seat }): ReactNode {
  return (
    <svg className={`avatar seat-${seat}`} viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" rx={seat === 'A' ? 16 : 8} />
      <path d={seat === 'A' ? 'M15 11v4M23 11v4' : 'M9 11v4M17 11v4'} />
    </svg>
  )
}

export function Duo(): ReactNode {
  return (
    <div className="duo">
      <Avatar seat="A" />
      <span className="duo-dots" />
      <Avatar seat="B" />
    </div>
  )
}
