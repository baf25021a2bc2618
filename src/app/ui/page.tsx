import type { ReactNode } from 'react'
import '../styles/page.css'
import { text } from '../text.ts'
import { Duo } from './avatar.tsx'
import { BackLink } from './go-back.tsx'
import { Icon } from './icon.tsx'

interface PageProps {
  readonly title: string
  /** Shown at the end of the title bar. */
  readonly status?: ReactNode
  readonly children: ReactNode
}

/** The frame of every screen between home and play. */
export function Page({ title, status, children }: PageProps): ReactNode {
  return (
    <main className="page">
      <header className="page-bar">
        <BackLink className="icon-button" aria-label={text.home}>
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
    <main className="page loading" aria-busy="true" aria-label={text.loading}>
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
