import { useEffect, useState, type ReactNode } from 'react'
import { useLocation } from 'wouter'
import { randomId } from '../../../base/keys.ts'
import type { Obstacle } from '../../../pairing/obstacles.ts'
import { findStranger } from '../../../pairing/quick-match/quick-match.ts'
import { useConfig } from '../../config/use-config.ts'
import { BackLink, paths } from '../../navigation.tsx'
import { createProfile } from '../../profile/profile.ts'
import { profileStore, records } from '../../profile/profile-store.ts'
import { createRoom, STRANGER_MARK } from '../../rooms/room.ts'
import { Duo } from '../../ui/icons.tsx'
import { Page } from '../../ui/page.tsx'
import { words as pairingWords } from '../words.ts'
import { words } from './words.ts'

export function QuickMatch(): ReactNode {
  const { servers } = useConfig()
  const [, navigate] = useLocation()
  const [ownName] = useState(madeUpName)
  const [obstacle, setObstacle] = useState<Obstacle | null>(null)

  useEffect(() => {
    const search = new AbortController()
    findStranger({ servers, name: ownName, signal: search.signal, onObstacle: setObstacle }).then(
      ({ secret, partner, ownId: deviceId }) => {
        const id = STRANGER_MARK + randomId()
        const people = [
          { id: deviceId, name: ownName, devices: [deviceId] },
          { id: partner.id, name: partner.name, devices: [partner.id] },
        ]
        records.rooms.put(createRoom({ id, secret, deviceId, people, stranger: true }))
        navigate(paths.room(id), { replace: true })
      },
      () => search.signal.aborted || setObstacle('no-server'),
    )
    return () => search.abort()
  }, [servers, ownName, navigate])

  return (
    <Page title={words.title}>
      <section className="message" aria-busy={!obstacle}>
        <Duo />
        <output className="lead">{words.looking}</output>
        {obstacle === null ? (
          <p className="muted">{words.privacy(ownName)}</p>
        ) : (
          <p className="notice" role="alert">
            {obstacle === 'refused'
              ? pairingWords.notice(pairingWords.obstacles.refused)
              : words.obstacles[obstacle]}
          </p>
        )}
        <BackLink className="button">{pairingWords.cancel}</BackLink>
      </section>
    </Page>
  )
}

/** Never the device's own name, which may have been drawn from the same words. */
function madeUpName(): string {
  const { name } = createProfile()
  return name === profileStore.get().name ? madeUpName() : name
}
