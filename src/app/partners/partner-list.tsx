import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react'
import { Link } from 'wouter'
import { paths } from '../navigation.tsx'
import { shownName, type Partner } from '../profile/profile.ts'
import { useProfile } from '../profile/profile-store.ts'
import { Icon } from '../ui/icons.tsx'
import { PartnerDialog } from './partner-dialog.tsx'
import type { Presence } from './presence.ts'
import { words } from './words.ts'
import './partners.css'

/** Each costs a socket to every server. */
const MAX_WATCHED = 4

export function PartnerList(): ReactNode {
  const partners = useProfile().partners.filter(({ stranger }) => !stranger)
  const [editedId, setEditedId] = useState<string>()
  const [eraseFailed, setEraseFailed] = useState(false)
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
      {eraseFailed && <output className="notice">{words.notErased}</output>}
      {edited && (
        <PartnerDialog
          partner={edited}
          onClose={() => setEditedId(undefined)}
          onForgotten={(erased) => {
            setEditedId(undefined)
            setEraseFailed(!erased)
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

function onVisibility(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener)
  return () => document.removeEventListener('visibilitychange', listener)
}

/** Undefined while it cannot be known: the partner is not watched, or no server is within reach. */
function usePresence({ id, secret, ownId }: Partner, watched: boolean): Presence | undefined {
  const { deviceId } = useProfile()
  const visible = useSyncExternalStore(onVisibility, () => document.visibilityState === 'visible')
  const [presence, setPresence] = useState<Presence>()

  useEffect(() => {
    if (!watched || !visible) return undefined
    let wanted = true
    // Loaded on demand, since it brings the group and its cryptography.
    const opening = import('./presence.ts')
      .then(({ watchPresence }) =>
        watchPresence({ id, secret, ownId: ownId ?? deviceId }, (seen) => wanted && setPresence(seen)),
      )
      .catch((cause: unknown) => console.warn('Tandem cannot tell whether a partner is online.', cause))
    return () => {
      wanted = false
      setPresence(undefined)
      void opening.then((group) => group?.close())
    }
  }, [id, secret, ownId, deviceId, watched, visible])

  return presence
}
