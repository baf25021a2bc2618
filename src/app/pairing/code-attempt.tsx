import { useEffect, useState, type ReactNode } from 'react'
import { useLocation } from 'wouter'
import { randomId } from '../../base/keys.ts'
import { GroupError } from '../../group/errors.ts'
import { acceptCode } from '../../pairing/code/accept-code.ts'
import type { Check } from '../../pairing/code/code.ts'
import { useConfig } from '../network/use-config.ts'
import { paths } from '../paths.ts'
import { profileStore } from '../profile/use-profile.ts'
import { pairingWords as words } from '../screens/pairing-words.ts'
import { text } from '../text.ts'
import { Duo } from '../ui/avatar.tsx'
import { Problem } from '../ui/page.tsx'
import { CheckSymbols } from './check-symbols.tsx'
import { knownPairings, withPairing } from './known.ts'

const PROBLEMS = { ...text.join.problems, ...words.code.problems }
type Cause = keyof typeof PROBLEMS

interface CodeAttemptProps {
  readonly code: string
  readonly onBack: () => void
}

export function CodeAttempt({ code, onBack }: CodeAttemptProps): ReactNode {
  const { servers } = useConfig()
  const [, navigate] = useLocation()
  const [progress, setProgress] = useState<Cause | Check>()

  useEffect(() => {
    const attempt = new AbortController()
    const { deviceId: id, name } = profileStore.get()
    acceptCode({
      code,
      servers,
      device: { id, name },
      known: knownPairings,
      signal: attempt.signal,
      onCheck: setProgress,
      onDelay: setProgress,
    }).then(
      (pairing) => {
        profileStore.update((profile) => withPairing(profile, pairing, randomId()))
        navigate(paths.partner(pairing.partner.id), { replace: true })
      },
      (error: unknown) =>
        attempt.signal.aborted ||
        setProgress(error instanceof GroupError && isCause(error.code) ? error.code : 'unknown'),
    )
    return () => attempt.abort()
  }, [code, servers, navigate])

  if (typeof progress === 'string') {
    return (
      <Problem {...PROBLEMS[progress]}>
        <button type="button" className="button primary" onClick={onBack}>
          {words.enter.again}
        </button>
      </Problem>
    )
  }
  return (
    <section className="message" aria-busy={!progress}>
      {progress ? <CheckSymbols check={progress} /> : <Duo />}
      <output className="lead">{progress ? words.check.show : text.join.working}</output>
      <button type="button" className="button" onClick={onBack}>
        {words.cancel}
      </button>
    </section>
  )
}

function isCause(code: string): code is Cause {
  return Object.hasOwn(PROBLEMS, code)
}
