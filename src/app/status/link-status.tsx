import type { ReactNode } from 'react'
import { text } from '../text.ts'
import type { PartnerLink } from './use-link.ts'

export function LinkStatus({ partner }: { readonly partner: PartnerLink }): ReactNode {
  const { path, rttMs, obstacle } = partner
  return (
    <output className="link-status" data-testid="link-status" data-path={path}>
      <span>
        {text.link[obstacle ?? (path === 'direct' ? 'direct' : 'relay')]}
        {/* A screen reader would announce every new measurement. */}
        {rttMs !== null && <span className="ping" aria-hidden="true">{` ${text.link.ping(rttMs)}`}</span>}
      </span>
    </output>
  )
}
