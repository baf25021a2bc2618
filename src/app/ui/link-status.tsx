import type { ReactNode } from 'react'
import type { Peer } from '../../group/types.ts'
import { text } from '../text.ts'

export function LinkStatus({ path }: { readonly path: Peer['path'] }): ReactNode {
  return (
    <output className="link-status" data-testid="link-status" data-path={path}>
      {text.link[path]}
    </output>
  )
}
