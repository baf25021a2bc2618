import { useEffect, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { Loading, Page, Problem } from '../ui/page.tsx'
import { words as uiWords } from '../ui/words.ts'
import { acquireLock, isLockHeld, type TabLock } from './tab-lock.ts'
import { sessionClosed } from './use-session.ts'
import { words } from './words.ts'

interface OneTabProps {
  /** A partner's id, or a name for solo play. */
  readonly lockName: string
  readonly children: ReactNode
}

/** Shows its children in one tab of this browser at a time. */
export function OneTab({ lockName, children }: OneTabProps): ReactNode {
  const [status, setStatus] = useState<'asking' | 'here' | 'elsewhere' | 'lost'>('asking')
  const [takeovers, setTakeovers] = useState(0)

  useEffect(() => {
    let wanted = true
    let lock: TabLock | undefined

    function stopPlaying(): Promise<unknown> {
      wanted = false
      flushSync(() => setStatus('lost'))
      return sessionClosed()
    }

    async function acquire(): Promise<void> {
      const held = takeovers === 0 && (await isLockHeld(lockName))
      if (!wanted) return
      if (held) return setStatus('elsewhere')
      lock = acquireLock(lockName, takeovers > 0, stopPlaying)
      await lock.ready
      if (wanted) setStatus('here')
    }

    void acquire()
    return () => {
      wanted = false
      lock?.release()
    }
  }, [lockName, takeovers])

  function takeOver(): void {
    setStatus('asking')
    setTakeovers(takeovers + 1)
  }

  if (status === 'here') return children
  if (status === 'asking') return <Loading />
  const { title, advice, action } = words.otherTab[status]
  return (
    <Page title={uiWords.appName}>
      <Problem title={title} advice={advice}>
        <button type="button" className="button primary" onClick={takeOver}>
          {action}
        </button>
      </Problem>
    </Page>
  )
}
