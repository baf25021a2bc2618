import { useEffect, useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { navigate } from 'wouter/use-hash-location'
import { createSecret } from '../../../group/secret.ts'
import { createInvite } from '../../../pairing/invite/token.ts'
import type { Obstacle } from '../../../pairing/obstacles.ts'
import { inviteLink, isLoopback } from '../../config/config.ts'
import { useConfig } from '../../config/use-config.ts'
import { paths, ToRoom } from '../../navigation.tsx'
import { records } from '../../profile/profile-store.ts'
import { addInvite, isOpen, OPEN_INVITE_MS, type Invite as StoredInvite } from '../../rooms/invites.ts'
import { nameOf, peopleOf } from '../../rooms/people.ts'
import type { Room } from '../../rooms/room.ts'
import { useInvites, useRooms, useVisit } from '../../rooms/use-rooms.ts'
import { words as roomWords } from '../../rooms/words.ts'
import { Icon } from '../../ui/icons.tsx'
import { Loading, Page, Problem } from '../../ui/page.tsx'
import { words as uiWords } from '../../ui/words.ts'
import { CopyField, QrCode } from '../code-display.tsx'
import { CodeOffer } from '../code/code-offer.tsx'
import { words as pairingWords } from '../words.ts'
import { words } from './words.ts'
import '../pairing.css'

/** What keeps each open invite from working, by its token. */
export type InviteObstacles = ReadonlyMap<string, Obstacle | null>

/** An invite does not expire while it is on the screen. */
const RENEW_MS = 60_000

interface NewInviteProps {
  readonly roomId?: string
  readonly person?: string | undefined
}

/** Every visit makes an invite of its own, since the last one may be on its way to someone else. */
export function NewInvite({ roomId, person }: NewInviteProps): ReactNode {
  useEffect(() => {
    const room = records.rooms.get(roomId)
    const isKnown = person === undefined || room?.people.some(({ id }) => id === person)
    if ((roomId && !room) || !isKnown) return navigate(paths.home, { replace: true })
    const fields = { token: createInvite(), secret: room?.secret ?? createSecret(), room: roomId, person }
    navigate(paths.invite(addInvite(records.invites, fields, Date.now()).id), { replace: true })
  }, [roomId, person])
  return <Loading />
}

interface InviteProps {
  readonly id: string
  readonly obstacles: InviteObstacles
}

export function Invite({ id, obstacles }: InviteProps): ReactNode {
  const rooms = useRooms()
  const invite = useInvites().find((each) => each.id === id)
  const room = rooms.find((each) => each.id === invite?.room && !each.leaving)
  // Whoever simply comes back must find us waiting.
  useVisit(room?.id)

  if (invite?.ledTo) return <ToRoom id={invite.ledTo} mayStepBack />
  if (invite?.screen && room) return <ToRoom id={room.id} />
  if (invite && isOpen(invite, rooms, invite.createdAt))
    return <OpenInvite invite={invite} room={room} obstacle={obstacles.get(invite.token)} />
  const isPossible = !room || !invite || isOpen({ ...invite, spent: false, secret: room.secret }, rooms, 0)
  const again = room ? paths.add(room.id, invite?.person) : paths.newInvite
  return (
    <Page title={words.title} back={room && paths.room(room.id)}>
      <Problem {...(isPossible ? words.ended : words.noRoom)}>
        {isPossible && (
          <Link className="button primary" href={again} replace>
            {words.again}
          </Link>
        )}
      </Problem>
    </Page>
  )
}

interface OpenInviteProps {
  readonly invite: StoredInvite
  readonly room: Room | undefined
  readonly obstacle: Obstacle | null | undefined
}

/** Its title, and what must be known before it is shown to anyone. */
function purposeOf({ person }: StoredInvite, room: Room | undefined): [string, string?] {
  if (!room) return [words.title]
  if (person === undefined) return [roomWords.members.addPerson, words.addWarning]
  if (person === room.person) return [words.ownTitle, words.ownWarning]
  return [words.reconnectTitle, words.reconnectWarning(nameOf(person, peopleOf(room)))]
}

function OpenInvite({ invite, room, obstacle: linkObstacle }: OpenInviteProps): ReactNode {
  const { id } = invite
  const config = useConfig()
  const [codeObstacle, setCodeObstacle] = useState<Obstacle | null>(null)
  const obstacle = linkObstacle ?? codeObstacle
  useEffect(() => {
    const renew = (): void =>
      records.invites.update(id, (latest) => ({ ...latest, expiresAt: Date.now() + OPEN_INVITE_MS }))
    const timer = setInterval(renew, RENEW_MS)
    return () => clearInterval(timer)
  }, [id])

  const [title, warning] = purposeOf(invite, room)
  const link = inviteLink(invite.token, config, location.href)
  return (
    <Page
      title={title}
      back={room && paths.room(room.id)}
      status={
        <Link className="button no-internet" href={paths.offlineFor(id)}>
          {words.noInternet}
        </Link>
      }
    >
      {warning && <p className="notice">{warning}</p>}
      <div className="columns">
        <QrCode content={link} label={words.qrCode} />
        <section className="stack">
          <h2 className="lead">{words.instruction}</h2>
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
          <CodeOffer inviteId={id} onObstacle={setCodeObstacle} />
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
