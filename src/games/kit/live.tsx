import type { ReactNode } from 'react'
import './live.css'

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
