import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { paths } from '../paths.ts'
import '../styles/no-path.css'
import { text } from '../text.ts'
import { reloadAtHome } from '../ui/go-back.tsx'
import type { PartnerLink } from './use-link.ts'

const words = text.noPath

/** Why the partner cannot be reached, and what to do next. Nothing while there is a path. */
export function NoPath({ partner }: { readonly partner: PartnerLink }): ReactNode {
  const { id, name, stranger, obstacle } = partner
  if (!obstacle) return null
  const causes = stranger ? { ...words.causes, ...words.strangerCauses } : words.causes
  return (
    <div className="notice no-path" data-testid="no-path">
      <output>{causes[obstacle](name)}</output>
      <div className="next-steps">
        {obstacle === 'ours-older' && (
          <button type="button" onClick={reloadAtHome}>
            {words.update}
          </button>
        )}
        {stranger && obstacle !== 'no-server' && <Link href={paths.quick}>{words.findAnother}</Link>}
        {!stranger && (obstacle === 'no-server' || obstacle === 'away') && (
          <Link href={paths.offline}>{words.twoCodes}</Link>
        )}
        {!stranger && obstacle === 'away' && <Link href={paths.reconnect(id)}>{words.reconnect}</Link>}
      </div>
    </div>
  )
}
