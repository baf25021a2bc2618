import { Suspense, useDeferredValue, type ReactNode } from 'react'

interface WhenLoadedProps {
  readonly fallback?: ReactNode
  readonly children: ReactNode
}

/**
 * Shows its children as soon as their code is there. `Suspense` alone keeps a fallback up for at least 300 ms,
 * so the first one is shown as ordinary content and the children are rendered in the background.
 */
export function WhenLoaded({ fallback, children }: WhenLoadedProps): ReactNode {
  const started = useDeferredValue(true, false)
  return <Suspense fallback={fallback}>{started ? children : fallback}</Suspense>
}
