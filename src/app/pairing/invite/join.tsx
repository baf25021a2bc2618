import { useEffect, useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { acceptInvite } from '../../../pairing/invite/exchange.ts'
import { checkInvite } from '../../../pairing/invite/token.ts'
import { useConfig } from '../../config/use-config.ts'
import { words as homeWords } from '../../home/words.ts'
import { BackLink, paths, ToPartner } from '../../navigation.tsx'
import { pairedBy, withPairing } from '../../profile/profile.ts'
import { knownPairings, profileStore, useProfile } from '../../profile/profile-store.ts'
import { Duo } from '../../ui/icons.tsx'
import { Page, Problem } from '../../ui/page.tsx'
import { words as pairingWords } from '../words.ts'
import { words } from './words.ts'

const PROBLEMS = { ...pairingWords.obstacles, ...words.join.problems }
type Cause = keyof typeof PROBLEMS

/** An invite of our own would meet the same. */
const NO_USE_INVITING: readonly Cause[] = ['no-server', 'refused', 'ours-older', 'theirs-older']

export function Join({ token }: { readonly token: string }): ReactNode {
  const profile = useProfile()
  const partner = pairedBy(profile, token)
  // Replacing the entry keeps the token out of the history.
  if (partner) return <ToPartner id={partner.id} />

  const cause = profile.invites.some((invite) => invite.token === token) ? 'INVITE_OWN' : flawIn(token)
  return (
    <Page title={words.join.title}>{cause ? <JoinProblem cause={cause} /> : <Attempt token={token} />}</Page>
  )
}

function Attempt({ token }: { readonly token: string }): ReactNode {
  const { servers } = useConfig()
  const [cause, setCause] = useState<Cause>()

  useEffect(() => {
    const attempt = new AbortController()
    const { deviceId: id, name } = profileStore.get()
    acceptInvite({
      invite: token,
      servers,
      device: { id, name },
      known: knownPairings,
      signal: attempt.signal,
      onDelay: setCause,
    }).then(
      (pairing) => profileStore.update((profile) => withPairing(profile, pairing, token)),
      (error: unknown) => attempt.signal.aborted || setCause(causeOf(error)),
    )
    return () => attempt.abort()
  }, [token, servers])

  if (cause) return <JoinProblem cause={cause} />
  return (
    <section className="message" aria-busy="true">
      <Duo />
      <output className="lead">{words.join.working}</output>
    </section>
  )
}

function JoinProblem({ cause }: { readonly cause: Cause }): ReactNode {
  return (
    <Problem {...PROBLEMS[cause]}>
      {!NO_USE_INVITING.includes(cause) && (
        <Link className="button primary" href={paths.invite} replace>
          {cause === 'INVITE_OWN' ? words.join.showInvite : words.join.inviteInstead}
        </Link>
      )}
      <BackLink className="button">{homeWords.playAlone}</BackLink>
    </Problem>
  )
}

function flawIn(token: string): Cause | undefined {
  try {
    checkInvite(token)
    return undefined
  } catch (error) {
    return causeOf(error)
  }
}

function causeOf(error: unknown): Cause {
  return error instanceof Error && 'code' in error && isCause(error.code) ? error.code : 'unknown'
}

function isCause(code: unknown): code is Cause {
  return typeof code === 'string' && Object.hasOwn(PROBLEMS, code)
}
