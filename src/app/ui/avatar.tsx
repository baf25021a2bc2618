import type { ReactNode } from 'react'
import type { Seat } from '../../match/game.ts'

const EYES = { A: 'M15 11v4M23 11v4', B: 'M9 11v4M17 11v4' }
const CROSSED_EYES = 'M7 11l6 6m0-6l-6 6M19 11l6 6m0-6l-6 6'

/** A seat's face: round for A and square for B, so that colour is never the only difference. */
export function Avatar({ seat, out }: { readonly seat: Seat; readonly out?: boolean }): ReactNode {
  return (
    <svg className={`avatar seat-${seat}`} data-out={out} viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" rx={seat === 'A' ? 16 : 8} />
      <path d={out ? CROSSED_EYES : EYES[seat]} />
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
