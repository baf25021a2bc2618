// On HarmonyOS the system pairs devices. This file stands in for it, and is all that a port adds.
import { createSecret, openGroup, type Group } from 'tandem-kv'
import { inviteByToken, joinByToken } from 'tandem-kv/pairing'

const servers = [location.origin]

function remembered(key: string, fresh: string): string {
  const value = localStorage.getItem(key) ?? fresh
  localStorage.setItem(key, value)
  return value
}

/** Takes the group that the address invites to, if any. Resolves to false if that fails. */
export async function followInvite(): Promise<boolean> {
  addEventListener('hashchange', () => location.reload())
  if (!location.hash) return true
  const patience = new AbortController()
  setTimeout(() => patience.abort(), 15_000)
  try {
    const { secret } = await joinByToken(location.hash.slice(1), { servers, signal: patience.signal })
    localStorage.setItem('secret', secret)
    // A game of the former group cannot go on.
    localStorage.removeItem('player')
    return true
  } catch {
    return false
  } finally {
    // Only now, so that a reload on the way tries again.
    history.replaceState(null, '', location.pathname)
  }
}

/** The last group, or else a new one. */
export function enterGroup(): Promise<Group> {
  const deviceName = remembered('name', `Device ${100 + Math.floor(Math.random() * 900)}`)
  return openGroup({ secret: remembered('secret', createSecret()), servers, deviceName })
}

/** Shows a link that lets one device in, and resolves when it has. */
export async function invite(group: Group, show: (link: string) => void): Promise<void> {
  const offer = inviteByToken({ servers, secret: group.secret() })
  show(`${location.href}#${offer.invite}`)
  await offer.paired
}
