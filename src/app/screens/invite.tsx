import { useEffect, useState, type ReactNode } from 'react'
import { Link, useLocation } from 'wouter'
import { createSecret } from '../../group/secret.ts'
import { createInvite } from '../../pairing/invite/token.ts'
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
import { Loading, Page } from '../ui/page.tsx'
import { pairingWords } from './pairing-words.ts'

const HIDDEN_TAB_DELAY_MS = 1000

/** With `rejoins`, the invite brings that partner back into the pairing that their device has lost. */
export function Invite({ rejoins }: { readonly rejoins?: string }): ReactNode {
  const config = useConfig()
  const profile = useProfile()
  const [token] = useState(() => openInvite(profile, Date.now(), rejoins)?.token ?? createInvite())
  const unreachable = useServerUnreachable(token)

  // An invite does not expire while it is on the screen.
  const offered = profile.invites.some((invite) => invite.token === token)
  useEffect(
    () =>
      profileStore.update((latest) =>
        withInvite(latest, { token, rejoins, secret: createSecret() }, Date.now()),
      ),
    [token, offered, rejoins],
  )

  const partner = pairedBy(profile, token)
  if (partner) return <ToPartner id={partner.id} />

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

/** Several tabs may show one invite, and only one can play. That should be the one on the screen. */
function ToPartner({ id }: { readonly id: string }): ReactNode {
  const [, navigate] = useLocation()
  useEffect(() => {
    const go = (): void => navigate(paths.partner(id), { replace: true })
    const timer = setTimeout(go, document.hidden ? HIDDEN_TAB_DELAY_MS : 0)
    return () => clearTimeout(timer)
  }, [id, navigate])
  return <Loading />
}
