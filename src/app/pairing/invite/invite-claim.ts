import * as v from 'valibot'
import { deriveName } from '../../../base/keys.ts'
import { readInvite } from '../../../pairing/invite/token.ts'
import { updateValue } from '../../../store/storage/indexeddb-requests.ts'
import { OPEN_TIMEOUT_MS } from '../../../store/storage/storage.ts'
import { pairedBy } from '../../profile/profile.ts'
import { profileStore } from '../../profile/profile-store.ts'

const CLAIMS = { database: 'tandem-invites', table: 'invites', key: 'claims' }
/** A claim matters for the ten minutes in which a spent invite is still answered. */
const KEPT_CLAIMS = 32
const NOBODY = ''

/** `[a hash of the invite, the one-time public key of its joiner]`, the latest first. Neither is a secret. */
const Claims = v.fallback(v.array(v.tuple([v.string(), v.string()])), [])

/**
 * Whether the invite goes to this joiner. Every tab hears every joiner, in an order of its own, and learns late of
 * another's change to the profile. So an IndexedDB transaction decides; Web Locks are absent on plain http.
 */
export async function claimInvite(token: string, joinerKey: string): Promise<boolean> {
  const name = deriveName(readInvite(token), 'claim')
  const candidate = pairedBy(profileStore.get(), token) ? NOBODY : joinerKey
  const claiming = updateValue(CLAIMS, (stored) => {
    const claims = v.parse(Claims, stored)
    if (claims.some(([invite]) => invite === name)) return claims
    return [[name, candidate], ...claims].slice(0, KEPT_CLAIMS)
  }).then((claims) => claims.find(([invite]) => invite === name)?.[1])

  // A browser whose storage fails or hangs can still pair. Its tabs then go by the profile alone.
  const holder = await Promise.race([
    claiming.catch(() => candidate),
    new Promise((resolve) => setTimeout(resolve, OPEN_TIMEOUT_MS, candidate)),
  ])
  return holder === joinerKey
}
