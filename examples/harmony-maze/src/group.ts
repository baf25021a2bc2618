// On HarmonyOS the system pairs devices. This file stands in for it, and is all that a port adds.
import { createSecret, openGroup, type Group } from 'tandem-kv'
import { inviteByToken, joinByToken } from 'tandem-kv/pairing'

const servers = [location.origin]

function remembered(key: string, fresh: string): string {
  const value = localStorage.getItem(key) ?? fresh
  localStorage.setItem(key, value)
  return value
}

/** The group that the link invites to, or else the last one, or else a new one. */
export async function enterGroup(): Promise<Group> {
  const token = location.hash.slice(1)
  history.replaceState(null, '', location.pathname)
  addEventListener('hashchange', () => location.reload())
  if (token) {
    const patience = new AbortController()
    setTimeout(() => patience.abort(new Error('Nobody answers this invite')), 30_000)
    localStorage.setItem('secret', (await joinByToken(token, { servers, signal: patience.signal })).secret)
  }
  const deviceName = remembered('name', `Device ${100 + Math.floor(Math.random() * 900)}`)
  return openGroup({ secret: remembered('secret', createSecret()), servers, deviceName })
}

/** Shows a link that lets one device in, and resolves when it has. */
export async function invite(group: Group, show: (link: string) => void): Promise<void> {
  const offer = inviteByToken({ servers, secret: group.secret() })
  show(`${location.href}#${offer.invite}`)
  await offer.paired
}
