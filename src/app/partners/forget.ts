import { openInternalGroup } from '../../group/open-group.ts'
import { eraseMatch } from '../../match/open-match.ts'
import { withoutMatchesOf } from '../history/history.ts'
import { historyStore } from '../history/history-store.ts'
import { withoutPartner, type Partner } from '../profile/profile.ts'
import { profileStore } from '../profile/profile-store.ts'
import { PARTNER_STORES } from '../session/shared-stores.ts'
import { isLockHeld } from '../session/tab-lock.ts'
import { sessionClosed } from '../session/use-session.ts'

/** Storage that hangs must not keep a partner from being forgotten. */
const ERASE_WAIT_MS = 5000

/** Erases first, because the stores cannot be found without the secret. Says whether they were erased. */
export async function forget(partner: Partner): Promise<boolean> {
  const erased = await Promise.race([
    eraseStores(partner).then(
      () => true,
      () => false,
    ),
    new Promise<boolean>((resolve) => setTimeout(resolve, ERASE_WAIT_MS, false)),
  ])
  profileStore.update((profile) => withoutPartner(profile, partner))
  if (!partner.stranger) historyStore.update((history) => withoutMatchesOf(history, partner.id))
  return erased
}

/** Does nothing while another tab is still playing with them. */
export async function forgetStranger(stranger: Partner): Promise<void> {
  if (!(await isLockHeld(stranger.id))) await forget(stranger)
}

async function eraseStores({ secret }: Partner): Promise<void> {
  await sessionClosed()
  const group = await openInternalGroup({ secret, deviceId: profileStore.get().deviceId, bare: true })
  try {
    await Promise.all([eraseMatch(group), ...PARTNER_STORES.map((name) => group.eraseShared(name))])
  } finally {
    await group.close()
  }
}
