import { useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { paths } from '../paths.ts'
import { shownName, type Partner } from '../profile/profile.ts'
import { useProfile } from '../profile/use-profile.ts'
import { text } from '../text.ts'
import { Icon } from '../ui/icon.tsx'
import { PartnerDialog } from './partner-dialog.tsx'
import { usePresence } from './use-presence.ts'

const words = text.partners

/** Each costs a socket to every server. */
const MAX_WATCHED = 4

export function PartnerList(): ReactNode {
  const partners = useProfile().partners.filter(({ stranger }) => !stranger)
  const [editedId, setEditedId] = useState<string>()
  const [leftBehind, setLeftBehind] = useState(false)
  const edited = partners.find(({ id }) => id === editedId)
  const rows = partners.map((partner, index) => (
    <PartnerRow
      key={partner.id}
      partner={partner}
      watched={index < MAX_WATCHED}
      onEdit={() => setEditedId(partner.id)}
    />
  ))

  return (
    <>
      {rows.slice(0, MAX_WATCHED)}
      {rows.length > MAX_WATCHED && (
        <details className="other-partners">
          <summary className="caption">{words.others}</summary>
          <div className="stack">{rows.slice(MAX_WATCHED)}</div>
        </details>
      )}
      {leftBehind && <output className="notice">{words.notErased}</output>}
      {edited && (
        <PartnerDialog
          partner={edited}
          onClose={() => setEditedId(undefined)}
          onForgotten={(erased) => {
            setEditedId(undefined)
            setLeftBehind(!erased)
          }}
        />
      )}
    </>
  )
}

interface PartnerRowProps {
  readonly partner: Partner
  readonly watched: boolean
  readonly onEdit: () => void
}

function PartnerRow({ partner, watched, onEdit }: PartnerRowProps): ReactNode {
  const presence = usePresence(partner, watched) ?? 'unknown'
  const name = shownName(partner)
  return (
    <div className="partner" data-testid="partner" data-presence={presence}>
      <Link href={paths.partner(partner.id)}>
        <strong>{words.playWith(name)}</strong>
        <small>{words.presence[presence]}</small>
      </Link>
      <button type="button" className="icon-button" aria-label={words.edit(name)} onClick={onEdit}>
        <Icon name="edit" />
      </button>
    </div>
  )
}
