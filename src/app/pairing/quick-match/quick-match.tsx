import { useEffect, useState, type ReactNode } from 'react'
import { useLocation } from 'wouter'
import { randomId } from '../../../base/keys.ts'
import type { Obstacle } from '../../../pairing/obstacles.ts'
import { findStranger } from '../../../pairing/quick-match/quick-match.ts'
import { useConfig } from '../../config/use-config.ts'
import { BackLink, paths } from '../../navigation.tsx'
import { profileStore, records } from '../../profile/profile-store.ts'
import { createRoom, STRANGER_MARK } from '../../rooms/room.ts'
import { OneTab } from '../../session/one-tab.tsx'
import { Duo } from '../../ui/icons.tsx'
import { Page } from '../../ui/page.tsx'
import { words as pairingWords } from '../words.ts'
import { createAlias, nameOfAlias } from './alias.ts'
import { words } from './words.ts'

/** One tab searches at a time, or two would find each other. */
export function QuickMatch(): ReactNode {
  return (
    <OneTab lockName="quick">
      <Search />
    </OneTab>
  )
}

function Search(): ReactNode {
  const { servers } = useConfig()
  const [, navigate] = useLocation()
  const [alias] = useState(() => createAlias(profileStore.get().name))
  const [obstacle, setObstacle] = useState<Obstacle | null>(null)

  useEffect(() => {
    const search = new AbortController()
    findStranger({ servers, name: alias, signal: search.signal, onObstacle: setObstacle }).then(
      ({ secret, partner, ownId: deviceId }) => {
        const id = STRANGER_MARK + randomId()
        const people = [
          { id: deviceId, name: nameOfAlias(alias), devices: [deviceId] },
          { id: partner.id, name: nameOfAlias(partner.name), devices: [partner.id] },
        ]
        records.rooms.put(createRoom({ id, secret, deviceId, people, stranger: true }))
        navigate(paths.room(id), { replace: true })
      },
      () => search.signal.aborted || setObstacle('no-server'),
    )
    return () => search.abort()
  }, [servers, alias, navigate])

  return (
    <Page title={words.title}>
      <section className="message" aria-busy={!obstacle}>
        <Duo />
        <output className="lead">{words.looking}</output>
        {obstacle === null ? (
          <p className="muted">{words.privacy(nameOfAlias(alias))}</p>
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
