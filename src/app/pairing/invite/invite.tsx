import { useEffect, useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { createSecret } from '../../../group/secret.ts'
import { createInvite } from '../../../pairing/invite/token.ts'
import type { Obstacle } from '../../../pairing/obstacles.ts'
import { inviteLink, isLoopback } from '../../config/config.ts'
import { useConfig } from '../../config/use-config.ts'
import { paths, ToPartner } from '../../navigation.tsx'
import { openInvite, pairedBy, withInvite } from '../../profile/profile.ts'
import { profileStore, useProfile } from '../../profile/profile-store.ts'
import { Icon } from '../../ui/icons.tsx'
import { Page } from '../../ui/page.tsx'
import { words as uiWords } from '../../ui/words.ts'
import { CopyField, QrCode } from '../code-display.tsx'
import { CodeOffer } from '../code/code-offer.tsx'
import { words as pairingWords } from '../words.ts'
import { words } from './words.ts'
import '../pairing.css'

/** What keeps each open invite from working, by its token. */
export type InviteObstacles = ReadonlyMap<string, Obstacle | null>

interface InviteProps {
  /** The id of a partner whose device has lost the pairing, and whom the invite brings back. */
  readonly rejoins?: string
  readonly obstacles: InviteObstacles
}

export function Invite({ rejoins, obstacles }: InviteProps): ReactNode {
  const config = useConfig()
  const profile = useProfile()
  const [token] = useState(() => openInvite(profile, Date.now(), rejoins)?.token ?? createInvite())
  const [codeObstacle, setCodeObstacle] = useState<Obstacle | null>(null)
  const obstacle = obstacles.get(token) ?? codeObstacle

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
      title={returning ? words.reconnectTitle : words.title}
      status={
        <Link className="button no-internet" href={paths.offline}>
          {words.noInternet}
        </Link>
      }
    >
      <div className="columns">
        <QrCode content={link} label={words.qrCode} />
        <section className="stack">
          <h2 className="lead">{words.instruction}</h2>
          {returning && <p className="notice">{words.reconnectWarning(returning.name)}</p>}
          {obstacle ? (
            <p className="notice" role="alert">
              {obstacle === 'no-server'
                ? words.noServer
                : pairingWords.notice(pairingWords.obstacles[obstacle])}
            </p>
          ) : (
            <output className="waiting">{words.waiting}</output>
          )}
          {!obstacle && isLoopback(link) && <p className="notice">{words.onlyThisComputer}</p>}
          <CodeOffer invite={token} rejoins={rejoins} onObstacle={setCodeObstacle} />
          <ShareLink link={link} />
        </section>
      </div>
    </Page>
  )
}

function ShareLink({ link }: { readonly link: string }): ReactNode {
  function share(): void {
    // Closing the share sheet rejects too, and the link is still there to copy.
    navigator.share({ title: uiWords.appName, url: link }).catch(() => undefined)
  }

  return (
    <CopyField label={words.link} value={link} testId="invite-link" words={words}>
      {'share' in navigator && (
        <button type="button" className="button" onClick={share}>
          <Icon name="share" />
          {words.share}
        </button>
      )}
    </CopyField>
  )
}
