import { createContext, use } from 'react'
import type { Link } from '../../net/link/link.ts'

/** Carries the link that two-QR pairing has made to the session, which opens on the next screen. */
export class LinkHandover {
  #waiting: { readonly secret: string; readonly link: Link } | undefined

  /** Closes an earlier link that no session took. */
  put(secret: string, link: Link): void {
    this.#waiting?.link.close()
    this.#waiting = { secret, link }
  }

  /** Gives the link once, and only to the group that it was made for. */
  take(secret: string): Link | undefined {
    if (this.#waiting?.secret !== secret) return undefined
    const { link } = this.#waiting
    this.#waiting = undefined
    return link
  }
}

/** `App` provides it, because the link must outlast the screen that made it. */
export const LinkHandoverContext = createContext<LinkHandover | null>(null)

export function useLinkHandover(): LinkHandover {
  const handover = use(LinkHandoverContext)
  if (!handover) throw new Error('useLinkHandover needs a LinkHandoverContext above it')
  return handover
}
