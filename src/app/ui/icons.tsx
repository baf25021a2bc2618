import type { ReactNode } from 'react'
import type { BySeat, Seat } from '../../match/game.ts'

const STROKES = {
  left: 'M15 5l-7 7 7 7',
  up: 'M5 15l7-7 7 7',
  right: 'M9 5l7 7-7 7',
  down: 'M5 9l7 7 7-7',
  close: 'M6 6l12 12M18 6L6 18',
  pause: 'M8.5 5v14M15.5 5v14',
  play: 'M7 4.5v15l12-7.5z',
  restart: 'M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15',
  scan: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M8 12h8',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  share: 'M12 15V3M8 7l4-4 4 4M5 12v8h14v-8',
  check: 'M5 13l5 5 9-11',
  edit: 'M4 20l1-5L16 4l4 4L9 19z',
  bin: 'M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13',
  chat: 'M4 5h16v11H10l-4 4v-4H4z',
  note: 'M5 4h14v16H5zM9 9h6M9 13h6M9 17h2',
  people: 'M9 5a3.5 3.5 0 1 0 .01 0M2.5 20q.5-5 6.5-5t6.5 5M16 5.5a3.2 3.2 0 0 1 0 6M18 15.3q3.2 1 3.5 4.7',
  'add-person': 'M9 5a3.5 3.5 0 1 0 .01 0M2.5 20q.5-5 6.5-5t6.5 5M19 8v6M16 11h6',
  smile: 'M12 3a9 9 0 1 0 .01 0M8.5 14.5q3.5 3 7 0M9 9.5v.1M15 9.5v.1',
  settings: 'M4 7h8M18 7h2M15 4a3 3 0 1 0 .01 0M4 17h2M12 17h8M9 14a3 3 0 1 0 .01 0',
  history: 'M3.5 4.5v4h4M4 8.5A8.7 8.7 0 1 1 3.6 14M12 8v4.5l3 2',
  trophy: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5q0 5 4 5.5M17 6h3.5q0 5-4 5.5M12 15v5M8 20h8',
  sound: 'M3 9.5h3.5L11 5v14l-4.5-4.5H3zM15 9.5q2 2.5 0 5M18 6q5 6 0 12',
  mute: 'M3 9.5h3.5L11 5v14l-4.5-4.5H3zM16 9.5l5 5M21 9.5l-5 5',
  bot: 'M5 9h14v11H5zM12 9V4M9.5 14v1M14.5 14v1',
  eye: 'M2 12q10-13 20 0q-10 13-20 0M12 9.5a2.5 2.5 0 1 0 .01 0',
  warning: 'M12 3l10 18H2zM12 10v4M12 17.5v.1',
}

export function Icon({ name }: { readonly name: keyof typeof STROKES }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  )
}

const SHAPES: BySeat<ReactNode> = {
  A: <rect width="32" height="32" rx="16" />,
  B: <rect width="32" height="32" rx="8" />,
  C: <polygon points="16,2 30,16 16,30 2,16" />,
  D: <polygon points="9,4 23,4 30,16 23,28 9,28 2,16" />,
}
const EYES = { A: 'M15 11v4M23 11v4', B: 'M9 11v4M17 11v4', C: 'M12 13v4M20 13v4', D: 'M12 12v4M20 12v4' }
const CROSSED_EYES = 'M7 11l6 6m0-6l-6 6M19 11l6 6m0-6l-6 6'

/** A seat's face. Each has its own shape, so that colour is never the only difference. */
export function Avatar({ seat, out }: { readonly seat: Seat; readonly out?: boolean }): ReactNode {
  return (
    <svg className={`avatar seat-${seat}`} data-out={out} viewBox="0 0 32 32" aria-hidden="true">
      {SHAPES[seat]}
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
