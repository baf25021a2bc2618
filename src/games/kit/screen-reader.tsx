import { useState, type ReactNode } from 'react'
import './screen-reader.css'

/**
 * Has a screen reader say whatever appears inside, and takes no room itself. Keep it mounted: a live region that
 * arrives together with its text is often passed over.
 */
export function Live({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className="live" aria-live="polite">
      {children}
    </div>
  )
}

/** Enough for a move and a quick reply to be read out in turn. */
const KEPT_LINES = 4

interface SpokenLogProps<Subject> {
  readonly label: string
  readonly subject: Subject
  /** Changes whenever the subject does in a way worth telling. */
  readonly version: string | number
  readonly tell: (before: Subject, after: Subject) => string
}

/** Tells a screen reader of each change to a board. A line is added rather than replaced, so none is cut short. */
export function SpokenLog<Subject>({ label, subject, version, tell }: SpokenLogProps<Subject>): ReactNode {
  const [told, setTold] = useState({ subject, version, lines: [] as { id: number; words: string }[] })
  if (version !== told.version) {
    const line = { id: (told.lines.at(-1)?.id ?? 0) + 1, words: tell(told.subject, subject) }
    setTold({ subject, version, lines: [...told.lines, line].slice(-KEPT_LINES) })
  }
  return (
    <div className="spoken" role="log" aria-live="polite" aria-label={label}>
      {told.lines.map(({ id, words }) => (
        <p key={id}>{words}</p>
      ))}
    </div>
  )
}
