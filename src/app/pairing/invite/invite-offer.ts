import { useEffect, useEffectEvent, useState } from 'react'
import { createSecret } from '../../../group/secret.ts'
import { offerInvite } from '../../../pairing/invite/exchange.ts'
import { isInvite } from '../../../pairing/invite/token.ts'
import type { Obstacle } from '../../../pairing/obstacles.ts'
import { useConfig } from '../../config/use-config.ts'
import { preloadRoom } from '../../lobby/preload.ts'
import { records, useProfile } from '../../profile/profile-store.ts'
import { termsOf } from '../../rooms/admission.ts'
import { dropOldInvites, spendInvite, type Invite } from '../../rooms/invites.ts'
import { notePaired } from '../head-start.ts'
import { claimInvite } from './invite-claim.ts'

/** An offer that has paired goes on for a while, in case its welcome was lost with the link. */
const LINGER_MS = 30_000

interface InviteOfferProps {
  readonly invite: Invite
  /** Told what keeps the invite from working, and null once nothing does. */
  readonly onObstacle: (obstacle: Obstacle | null) => void
}

/** Answers one invite, whichever screen is showing. Draws nothing. */
export function InviteOffer({
  invite: { id, secret, expiresAt, spent },
  onObstacle,
}: InviteOfferProps): null {
  const { servers } = useConfig()
  const { name } = useProfile()
  const [hasEnded, setHasEnded] = useState(spent)
  const report = useEffectEvent(onObstacle)

  useEffect(() => {
    dropOldInvites(records.invites, Date.now())
    const timer = spent
      ? setTimeout(setHasEnded, LINGER_MS, true)
      : setTimeout(() => spendInvite(records.invites, id), expiresAt - Date.now())
    return () => clearTimeout(timer)
  }, [id, expiresAt, spent])

  useEffect(() => {
    if (!secret)
      return records.invites.update(id, (old) => ({ ...old, secret: old.secret || createSecret() }))
    const invite = records.invites.get(id)
    if (!invite || !isInvite(invite.token)) return undefined
    if (!invite.spent) preloadRoom()
    const terms = termsOf(records, invite, Date.now)
    const offer = offerInvite({
      ...terms,
      onPaired(pairing) {
        notePaired(servers)
        terms.onPaired(pairing)
      },
      invite: invite.token,
      claim: (joinerKey) => claimInvite(invite, joinerKey),
      servers,
      spent: invite.spent,
      sharesSocket: hasEnded,
      onObstacle: (obstacle) => report(obstacle),
    })
    return () => offer.close()
  }, [id, secret, servers, name, hasEnded])

  return null
}
