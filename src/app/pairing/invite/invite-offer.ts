import { useEffect, useEffectEvent } from 'react'
import { createSecret } from '../../../group/secret.ts'
import { offerInvite } from '../../../pairing/invite/exchange.ts'
import type { Obstacle } from '../../../pairing/obstacles.ts'
import { useConfig } from '../../config/use-config.ts'
import {
  pairedBy,
  withInvite,
  withoutInvite,
  withPairing,
  type OfferedInvite,
} from '../../profile/profile.ts'
import { knownPairings, profileStore, useProfile } from '../../profile/profile-store.ts'
import { claimInvite } from './invite-claim.ts'

interface InviteOfferProps {
  readonly invite: OfferedInvite
  /** Told what keeps the invite from working, and null once nothing does. */
  readonly onObstacle: (obstacle: Obstacle | null) => void
}

/** Answers one invite until it expires, whichever screen is showing. Draws nothing. */
export function InviteOffer({
  invite: { token, secret, expiresAt, rejoins },
  onObstacle,
}: InviteOfferProps): null {
  const { servers } = useConfig()
  const { deviceId, name, partners } = useProfile()
  const returning = partners.find((partner) => partner.id === rejoins)
  const id = returning?.ownId ?? deviceId
  const knownSecret = returning?.secret
  const report = useEffectEvent(onObstacle)

  useEffect(() => {
    const expire = (): void => profileStore.update((profile) => withoutInvite(profile, token))
    const timer = setTimeout(expire, expiresAt - Date.now())
    return () => clearTimeout(timer)
  }, [token, expiresAt])

  useEffect(() => {
    if (!secret) {
      profileStore.update((profile) =>
        withInvite(profile, { token, rejoins, secret: createSecret() }, Date.now()),
      )
      return undefined
    }
    const offer = offerInvite({
      invite: token,
      secret,
      claim: (joinerKey) => claimInvite(token, joinerKey),
      servers,
      device: { id, name },
      known: knownPairings,
      spent: pairedBy(profileStore.get(), token) !== undefined,
      ...(rejoins && knownSecret && { rejoin: { secret: knownSecret, deviceId: rejoins } }),
      onPaired(pairing) {
        profileStore.update((profile) =>
          withInvite(withPairing(profile, pairing, token), { token, secret, rejoins }, Date.now()),
        )
      },
      onObstacle: (obstacle) => report(obstacle),
    })
    return () => offer.close()
  }, [token, secret, servers, id, name, rejoins, knownSecret])

  return null
}
