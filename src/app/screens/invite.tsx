import { useEffect, useState, type ReactNode } from 'react'
import { Link, Redirect } from 'wouter'
import { createInvite } from '../../group/invite.ts'
import { inviteLink, isLoopback } from '../network/config.ts'
import { useConfig } from '../network/use-config.ts'
import { CodeOffer } from '../pairing/code-offer.tsx'
import { useServerUnreachable } from '../pairing/invite-offer.ts'
import { QrCode } from '../pairing/qr-code.tsx'
import { ShareLink } from '../pairing/share-link.tsx'
import { paths } from '../paths.ts'
import { openInvite, pairedBy, withInvite } from '../profile/profile.ts'
import { profileStore, useProfile } from '../profile/use-profile.ts'
import '../styles/pairing.css'
import { text } from '../text.ts'
import { Page } from '../ui/page.tsx'
import { pairingWords } from './pairing-words.ts'

/** With `rejoins`, the invite brings that partner back into the pairing that their device has lost. */
export function Invite({ rejoins }: { readonly rejoins?: string }): ReactNode {
  const config = useConfig()
  const profile = useProfile()
  const [token] = useState(() => openInvite(profile, Date.now(), rejoins)?.token ?? createInvite())
  const unreachable = useServerUnreachable(token)

  // An invite does not expire while it is on the screen.
  const offered = profile.invites.some((invite) => invite.token === token)
  useEffect(
    () => profileStore.update((latest) => withInvite(latest, token, Date.now(), rejoins)),
    [token, offered, rejoins],
  )

  const partner = pairedBy(profile, token)
  if (partner) return <Redirect to={paths.partner(partner.id)} replace />

  const returning = profile.partners.find(({ id }) => id === rejoins)
  const link = inviteLink(token, config, location.href)
  return (
    <Page
      title={returning ? text.invite.reconnectTitle : text.invite.title}
      status={
        <Link className="button no-internet" href={paths.offline}>
          {pairingWords.noInternet}
        </Link>
      }
    >
      <div className="columns">
        <QrCode content={link} />
        <section className="stack">
          <h2 className="lead">{text.invite.instruction}</h2>
          {returning && <p className="notice">{text.invite.reconnectWarning(returning.name)}</p>}
          {unreachable ? (
            <p className="notice" role="alert">
              {text.invite.noServer}
            </p>
          ) : (
            <output className="waiting">{text.invite.waiting}</output>
          )}
          {!unreachable && isLoopback(link) && <p className="notice">{text.invite.onlyThisComputer}</p>}
          <CodeOffer invite={token} rejoins={rejoins} />
          <ShareLink link={link} />
        </section>
      </div>
    </Page>
  )
}
