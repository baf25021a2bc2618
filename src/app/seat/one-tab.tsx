import { useEffect, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { sessionClosed } from '../session/use-session.ts'
import { text } from '../text.ts'
import { Loading, Page, Problem } from '../ui/page.tsx'
import { holdSeat, isSeatHeld, type Hold } from './claim.ts'

interface OneTabProps {
  /** A partner's id, or a name for solo play. */
  readonly seat: string
  readonly children: ReactNode
}

/** Shows its children in one tab of this browser at a time. */
export function OneTab({ seat, children }: OneTabProps): ReactNode {
  const [standing, setStanding] = useState<'asking' | 'here' | 'elsewhere' | 'lost'>('asking')
  const [takeovers, setTakeovers] = useState(0)

  useEffect(() => {
    let wanted = true
    let hold: Hold | undefined

    function yieldSeat(): Promise<unknown> {
      wanted = false
      flushSync(() => setStanding('lost'))
      return sessionClosed()
    }

    async function sitDown(): Promise<void> {
      const held = takeovers === 0 && (await isSeatHeld(seat))
      if (!wanted) return
      if (held) return setStanding('elsewhere')
      hold = holdSeat(seat, takeovers > 0, yieldSeat)
      await hold.ready
      if (wanted) setStanding('here')
    }

    void sitDown()
    return () => {
      wanted = false
      hold?.release()
    }
  }, [seat, takeovers])

  function takeOver(): void {
    setStanding('asking')
    setTakeovers(takeovers + 1)
  }

  if (standing === 'here') return children
  if (standing === 'asking') return <Loading />
  const { title, advice, action } = text.otherTab[standing]
  return (
    <Page title={text.appName}>
      <Problem title={title} advice={advice}>
        <button type="button" className="button primary" onClick={takeOver}>
          {action}
        </button>
      </Problem>
    </Page>
  )
}
