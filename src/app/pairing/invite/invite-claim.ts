import * as v from 'valibot'
import { deriveName } from '../../../base/keys.ts'
import { readInvite } from '../../../pairing/invite/token.ts'
import { updateValue } from '../../../store/storage/indexeddb-requests.ts'
import { OPEN_TIMEOUT_MS } from '../../../store/storage/hang-watch.ts'
import { records } from '../../profile/profile-store.ts'
import { isStillOpen } from '../../rooms/admission.ts'
import { idOfInvite, type Invite } from '../../rooms/invites.ts'

const CLAIMS = { database: 'tandem-invites', table: 'invites', key: 'claims' }
/** A claim matters only until every tab knows that its invite is spent. */
const KEPT_CLAIMS = 32
/** A tab that wins a claim stores its pairing at once. If it has not by now, it was closed in between. */
const LAPSE_MS = 5000
const RETRY_MS = 200

/** The latest first. `invite` is a hash and `holder` a one-time public key, so neither is a secret. */
const Claims = v.fallback(v.array(v.object({ invite: v.string(), holder: v.string(), at: v.number() })), [])

/**
 * Whether the invite goes to this joiner. Every tab hears every joiner, in an order of its own, and learns late of
 * another's change to localStorage. So an IndexedDB transaction decides; Web Locks are absent on plain http.
 */
export async function claimInvite({ token, screen }: Invite, joinerKey: string): Promise<boolean> {
  if (screen) return !isSpent(token)
  for (;;) {
    if ((await holderOf(token, joinerKey)) === joinerKey) return true
    if (isSpent(token)) return false
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
  }
}

function isSpent(token: string): boolean {
  return !isStillOpen(records, idOfInvite(token), Date.now())
}

/** Makes the joiner the holder if the invite is free. */
async function holderOf(token: string, joinerKey: string): Promise<string | undefined> {
  const invite = deriveName(readInvite(token), 'claim')
  const claiming = updateValue(CLAIMS, (stored) => {
    const claims = v.parse(Claims, stored)
    const held = claims.find((claim) => claim.invite === invite)
    if (isSpent(token) || (held && Math.abs(Date.now() - held.at) < LAPSE_MS)) return claims
    const others = claims.filter((claim) => claim !== held)
    return [{ invite, holder: joinerKey, at: Date.now() }, ...others].slice(0, KEPT_CLAIMS)
  })
  const claims = await Promise.race([
    claiming.catch(() => null),
    new Promise<null>((resolve) => setTimeout(resolve, OPEN_TIMEOUT_MS, null)),
  ])
  // A browser whose storage fails or hangs can still pair. Its tabs then go by localStorage alone.
  if (!claims) return isSpent(token) ? undefined : joinerKey
  return claims.find((claim) => claim.invite === invite)?.holder
}
