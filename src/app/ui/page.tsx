import { Suspense, useDeferredValue, type ReactNode } from 'react'
import { BackLink } from '../navigation.tsx'
import { Duo, Icon } from './icons.tsx'
import { words } from './words.ts'
import './page.css'

interface PageProps {
  readonly title: string
  /** Shown at the end of the title bar. */
  readonly status?: ReactNode
  /** Where the arrow leads, if not home. */
  readonly back?: string | undefined
  readonly children: ReactNode
}

/** The frame of every screen between home and play. */
export function Page({ title, status, back, children }: PageProps): ReactNode {
  return (
    <main className="page">
      <header className="page-bar">
        <BackLink className="icon-button" to={back} aria-label={back ? words.back : words.home}>
          <Icon name="left" />
        </BackLink>
        <h1>{title}</h1>
        {status}
      </header>
      {children}
    </main>
  )
}

export function Loading(): ReactNode {
  return (
    <main className="page loading" aria-busy="true" aria-label={words.loading}>
      <Duo />
    </main>
  )
}

interface ProblemProps {
  readonly title: string
  readonly advice: string
  /** The ways forward. */
  readonly children: ReactNode
}

export function Problem({ title, advice, children }: ProblemProps): ReactNode {
  return (
    <section className="message">
      <div className="problem" role="alert">
        <Icon name="warning" />
        <h2>{title}</h2>
        <p className="muted">{advice}</p>
      </div>
      {children}
    </section>
  )
}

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
