import type { Link } from '../../net/link/link.ts'

let waiting: { readonly secret: string; readonly link: Link } | undefined

/** Keeps a link that was made without a server until its group opens, on the next screen. */
export function keepLink(secret: string, link: Link): void {
  waiting?.link.close()
  waiting = { secret, link }
}

export function takeLink(secret: string): Link | undefined {
  if (waiting?.secret !== secret) return undefined
  const { link } = waiting
  waiting = undefined
  return link
}
