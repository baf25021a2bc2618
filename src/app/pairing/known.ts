import type { Pairing } from '../../pairing/invite/exchange.ts'
import { withPartner, type Profile } from '../profile/profile.ts'
import { profileStore } from '../profile/use-profile.ts'

/** The groups that pairing again would keep. A stranger's is not among them: it goes by a made-up id. */
export function knownPairings(): Pairing[] {
  const { partners, deviceId } = profileStore.get()
  return partners
    .filter(({ stranger }) => !stranger)
    .map(({ id, name, secret, ownId = deviceId }) => ({ secret, partner: { id, name }, ownId }))
}

export function withPairing(profile: Profile, { secret, partner, ownId }: Pairing, invite: string): Profile {
  return withPartner(profile, { ...partner, secret, ownId, invite })
}
