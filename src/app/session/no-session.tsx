import type { ReactNode } from 'react'
import { text } from '../text.ts'
import { Loading, Page, Problem } from '../ui/page.tsx'
import type { Session, SessionState } from './use-session.ts'

export function NoSession({
  state,
}: {
  readonly state: Exclude<SessionState, Session> | 'unreadable'
}): ReactNode {
  if (state === 'opening') return <Loading />
  return (
    <Page title={text.appName}>
      <Problem {...(state === 'unreadable' ? text.crash.unreadable : text.crash.newerFormat)}>
        <button type="button" className="button primary" onClick={() => location.reload()}>
          {text.crash.reload}
        </button>
      </Problem>
    </Page>
  )
}
