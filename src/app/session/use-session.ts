import { useEffect, useState } from 'react'
import * as v from 'valibot'
import { openInternalGroup } from '../../group/open-group.ts'
import type { InternalGroup } from '../../group/internal.ts'
import { openMatch } from '../../match/open-match.ts'
import type { MatchControls } from '../../match/view.ts'
import type { Config } from '../config/config.ts'
import { historyStore } from '../history/history-store.ts'
import { keepMatches } from '../history/keep-matches.ts'
import { loadKit } from '../play/game-kit.tsx'
import { finalScoreIn } from '../profile/profile.ts'
import { profileStore } from '../profile/profile-store.ts'
import { useLinkHandover, type LinkHandover } from './link-handover.ts'

/** Storage that hangs never finishes closing, and must not keep the next session from opening. */
const CLOSE_WAIT_MS = 1500

interface SessionSettings {
  readonly secret: string
  readonly deviceId: string
  readonly partnerId: string | null
  /** The default is the profile's. */
  readonly deviceName?: string | undefined
  /** Makes no direct link, which would reveal this device's address. */
  readonly relayOnly?: boolean | undefined
  readonly config?: Config | undefined
  /** The stores to share besides the match's own. No other store is sent or received. */
  readonly storeNames?: readonly string[] | undefined
}

/** An open group with its match engine. Solo play is a group of one. */
export interface Session {
  readonly group: InternalGroup
  readonly match: MatchControls
}

/** One session closes before the next opens, so that the next reads all that it wrote. */
let lastClosed: Promise<unknown> = Promise.resolve()

/** Settles when the last session to be closed has saved all that it wrote. */
export function sessionClosed(): Promise<unknown> {
  return lastClosed
}

export type SessionState = Session | 'opening' | 'newer-format'

const NewerFormat = v.object({ code: v.literal('NEWER_FORMAT') })

/** Keeps a session open while the component is mounted. */
export function useSession(settings: SessionSettings): SessionState {
  const { secret, deviceId, partnerId, deviceName, relayOnly, config, storeNames } = settings
  const handover = useLinkHandover()
  const [opened, setOpened] = useState<SessionState | Error>('opening')

  useEffect(() => {
    let wanted = true
    const opening = lastClosed.then(() =>
      openSession({ secret, deviceId, partnerId, deviceName, relayOnly, config, storeNames }, handover),
    )
    opening.then(
      (session) => wanted && setOpened(session),
      (cause: unknown) =>
        wanted &&
        setOpened(
          v.is(NewerFormat, cause) ? 'newer-format' : new Error('The match could not be opened', { cause }),
        ),
    )
    return () => {
      wanted = false
      setOpened('opening')
      lastClosed = Promise.allSettled([opening.then(closeSession)])
    }
  }, [secret, deviceId, partnerId, deviceName, relayOnly, config, storeNames, handover])

  if (opened instanceof Error) throw opened
  return opened
}

async function openSession(settings: SessionSettings, handover: LinkHandover): Promise<Session> {
  const { secret, deviceId, partnerId, config, storeNames = [] } = settings
  const group = await openInternalGroup({
    bare: true,
    secret,
    deviceId,
    deviceName: settings.deviceName ?? profileStore.get().name,
    relayOnly: settings.relayOnly ?? false,
    servers: config?.servers ?? [],
    iceServers: config?.iceServers ?? [],
  })
  const opening = openMatch({ group, partnerId, loadGame: loadKit })
  try {
    // All at once, so that storage that hangs is waited for only once.
    const [match] = await Promise.all([opening, ...storeNames.map((name) => group.openShared(name))])
    const link = handover.take(secret)
    if (link) group.adopt(link)
    keepMatches(match, {
      history: historyStore,
      partner:
        profileStore.get().partners.find(({ id, stranger }) => id === partnerId && !stranger)?.id ?? null,
      finalScoreOf: async (view) => finalScoreIn(await loadKit(view.game.id), view),
      now: Date.now,
    })
    return { group, match }
  } catch (error) {
    await opening.then(
      (match) => match.close(),
      () => {},
    )
    await group.close()
    throw error
  }
}

async function closeSession({ group, match }: Session): Promise<void> {
  match.close()
  await Promise.race([group.close(), new Promise((resolve) => setTimeout(resolve, CLOSE_WAIT_MS))])
}
