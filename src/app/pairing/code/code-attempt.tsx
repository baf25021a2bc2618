import { useEffect, useState, type ReactNode } from 'react'
import { useLocation } from 'wouter'
import { GroupError } from '../../../group/errors.ts'
import { acceptCode } from '../../../pairing/code/accept-code.ts'
import type { Check } from '../../../pairing/code/code.ts'
import type { Obstacle } from '../../../pairing/obstacles.ts'
import { useConfig } from '../../config/use-config.ts'
import { paths } from '../../navigation.tsx'
import { records } from '../../profile/profile-store.ts'
import { keepPairing, ownDevice, pairingsIn } from '../../rooms/admission.ts'
import { Duo } from '../../ui/icons.tsx'
import { Problem } from '../../ui/page.tsx'
import { words as inviteWords } from '../invite/words.ts'
import { words as pairingWords } from '../words.ts'
import { CheckSymbols } from './check-symbols.tsx'
import { words } from './words.ts'

const PROBLEMS = { ...pairingWords.obstacles, ...inviteWords.join.problems, ...words.problems }
type Cause = keyof typeof PROBLEMS

interface CodeAttemptProps {
  readonly code: string
  readonly onBack: () => void
}

export function CodeAttempt({ code, onBack }: CodeAttemptProps): ReactNode {
  const { servers } = useConfig()
  const [, navigate] = useLocation()
  const [progress, setProgress] = useState<Cause | Check>()
  const [obstacle, setObstacle] = useState<Obstacle | null>(null)

  useEffect(() => {
    const attempt = new AbortController()
    acceptCode({
      code,
      servers,
      device: ownDevice(records),
      known: () => pairingsIn(records.rooms.all()),
      signal: attempt.signal,
      onCheck: setProgress,
      onDelay: setProgress,
      onObstacle: setObstacle,
    }).then(
      (pairing) => {
        const roomId = keepPairing(records, pairing, { role: 'joiner', now: Date.now() })
        navigate(paths.room(roomId), { replace: true })
      },
      (error: unknown) =>
        attempt.signal.aborted ||
        setProgress(error instanceof GroupError && isCause(error.code) ? error.code : 'unknown'),
    )
    // So that after a reload the inviter is not left comparing symbols with nobody.
    addEventListener('pagehide', () => (attempt.abort(), setProgress('CODE_SPENT')), attempt)
    return () => attempt.abort()
  }, [code, servers, navigate])

  if (typeof progress === 'string') {
    return (
      <Problem {...PROBLEMS[progress]}>
        <button type="button" className="button primary" onClick={onBack}>
          {pairingWords.enter.again}
        </button>
      </Problem>
    )
  }
  return (
    <section className="message" aria-busy={!progress}>
      {progress ? <CheckSymbols check={progress} /> : <Duo />}
      <output className="lead">{progress ? words.check.show : inviteWords.join.working}</output>
      {progress && obstacle && (
        <p className="notice" role="alert">
          {pairingWords.notice(PROBLEMS[obstacle])}
        </p>
      )}
      <button type="button" className="button" onClick={onBack}>
        {pairingWords.cancel}
      </button>
    </section>
  )
}

function isCause(code: string): code is Cause {
  return Object.hasOwn(PROBLEMS, code)
}
