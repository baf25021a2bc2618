import { useEffect, useSyncExternalStore } from 'react'
import { createSecret } from '../../group/secret.ts'
import { offerInvite } from '../../pairing/invite/exchange.ts'
import { useConfig } from '../network/use-config.ts'
import { pairedBy, withInvite, withoutInvite, type OfferedInvite } from '../profile/profile.ts'
import { profileStore, useProfile } from '../profile/use-profile.ts'
import { claimInvite } from './invite-claim.ts'
import { knownPairings, withPairing } from './known.ts'

const unreachable = new Set<string>()
const listeners = new Set<() => void>()

/** Answers one invite until it expires, whichever screen is showing. Draws nothing. */
export function InviteOffer({
  invite: { token, secret, expiresAt, rejoins },
}: {
  readonly invite: OfferedInvite
}): null {
  const { servers } = useConfig()
  const { deviceId, name, partners } = useProfile()
  const returning = partners.find((partner) => partner.id === rejoins)
  const id = returning?.ownId ?? deviceId
  const knownSecret = returning?.secret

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
      onServer: (reachable) => reportServer(token, reachable),
    })
    return () => offer.close()
  }, [token, secret, servers, id, name, rejoins, knownSecret])

  return null
}

function reportServer(token: string, reachable: boolean): void {
  if (reachable) unreachable.delete(token)
  else unreachable.add(token)
  for (const listener of listeners) listener()
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

export function useServerUnreachable(token: string): boolean {
  return useSyncExternalStore(subscribe, () => unreachable.has(token))
}
