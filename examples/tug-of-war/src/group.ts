import { createSecret, openGroup, type Group } from 'tandem-kv'
import { inviteByToken, joinByToken } from 'tandem-kv/pairing'

const servers = [location.origin]

/** The group that the link invites to, or else the last one, or else a new one. */
export async function enterGroup(): Promise<Group> {
  const token = location.hash.slice(1)
  history.replaceState(null, '', location.pathname)
  addEventListener('hashchange', () => location.reload())
  const patience = new AbortController()
  setTimeout(() => patience.abort(new Error('Nobody answers this invite')), 30_000)
  const joined = token ? await joinByToken(token, { servers, signal: patience.signal }) : null
  const secret = joined?.secret ?? localStorage.getItem('secret') ?? createSecret()
  localStorage.setItem('secret', secret)
  return openGroup({ secret, servers })
}

/** Shows a link that lets one device in, and then the next. */
export async function invite(group: Group, show: (link: string) => void): Promise<void> {
  for (;;) {
    const offer = inviteByToken({ servers, secret: group.secret() })
    show(`${location.href}#${offer.invite}`)
    await offer.paired
  }
}
