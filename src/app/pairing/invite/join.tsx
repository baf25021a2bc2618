import { useEffect, useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { realPlatform } from '../../../net/platform.ts'
import { acceptInvite } from '../../../pairing/invite/exchange.ts'
import { checkInvite } from '../../../pairing/invite/token.ts'
import { useConfig } from '../../config/use-config.ts'
import { words as homeWords } from '../../home/words.ts'
import { BackLink, paths, ToRoom } from '../../navigation.tsx'
import { preloadRoom } from '../../lobby/preload.ts'
import { records } from '../../profile/profile-store.ts'
import { keepPairing, ownDevice, pairingsIn } from '../../rooms/admission.ts'
import { idOfInvite } from '../../rooms/invites.ts'
import { useInvites, useRooms } from '../../rooms/use-rooms.ts'
import { Duo } from '../../ui/icons.tsx'
import { Page, Problem } from '../../ui/page.tsx'
import { notePaired, withHeadStart } from '../head-start.ts'
import { words as pairingWords } from '../words.ts'
import { words } from './words.ts'

const PROBLEMS = { ...pairingWords.obstacles, ...words.join.problems }
type Cause = keyof typeof PROBLEMS

/** An invite of our own would meet the same obstacle, or take a friend away from those whom we meant to join. */
const NO_USE_INVITING: readonly Cause[] = [
  'no-server',
  'refused',
  'ours-older',
  'theirs-older',
  'INVITE_SPENT',
  'stale',
]
/** After so long without an answer we say so, and still listen in case the inviter comes back. */
const STALE_MS = 60_000

export function Join({ token }: { readonly token: string }): ReactNode {
  const own = useInvites().find((invite) => invite.token === token)
  const room = useRooms().find(
    ({ id, invite, leaving }) => !leaving && (invite === token || id === own?.ledTo),
  )
  // Replacing the entry keeps the token out of the history.
  if (room) return <ToRoom id={room.id} />

  const cause = own ? 'INVITE_OWN' : flawIn(token)
  return (
    <Page title={words.join.title}>
      {cause ? <JoinProblem cause={cause} token={token} /> : <Attempt token={token} />}
    </Page>
  )
}

function Attempt({ token }: { readonly token: string }): ReactNode {
  const { servers } = useConfig()
  const [cause, setCause] = useState<Cause>()
  useEffect(preloadRoom, [])

  useEffect(() => {
    const attempt = new AbortController()
    acceptInvite({
      invite: token,
      servers,
      platform: withHeadStart(realPlatform([])),
      device: ownDevice(records),
      known: () => pairingsIn(records.rooms.all()),
      signal: attempt.signal,
      onDelay: setCause,
    }).then(
      (pairing) => {
        notePaired(servers)
        keepPairing(records, pairing, { role: 'joiner', now: Date.now(), invite: token })
      },
      (error: unknown) => attempt.signal.aborted || setCause(causeOf(error)),
    )
    return () => attempt.abort()
  }, [token, servers])

  useEffect(() => {
    const timer = cause === 'no-answer' ? setTimeout(setCause, STALE_MS, 'stale') : undefined
    return () => clearTimeout(timer)
  }, [cause])

  if (cause) return <JoinProblem cause={cause} token={token} />
  return (
    <section className="message" aria-busy="true">
      <Duo />
      <output className="lead">{words.join.working}</output>
    </section>
  )
}

function JoinProblem({ cause, token }: { readonly cause: Cause; readonly token: string }): ReactNode {
  return (
    <Problem {...PROBLEMS[cause]}>
      {!NO_USE_INVITING.includes(cause) && (
        <Link
          className="button primary"
          href={cause === 'INVITE_OWN' ? paths.invite(idOfInvite(token)) : paths.newInvite}
          replace
        >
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
