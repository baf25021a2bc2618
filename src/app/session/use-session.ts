import { useEffect, useState } from 'react'
import { openDeviceGroup, type DeviceGroup } from '../../group/device-group.ts'
import type { Game } from '../../match/game.ts'
import { openMatch } from '../../match/open-match.ts'
import type { MatchControls } from '../../match/view.ts'
import type { Config } from '../network/config.ts'
import { profileStore } from '../profile/use-profile.ts'
import { loadKit } from './kits.ts'

/** An open group with its match engine. Solo play is a group of one. */
export interface Session {
  readonly group: DeviceGroup
  readonly match: MatchControls
}

/** One session closes before the next opens, so that the next reads all that it wrote. */
let lastClosed: Promise<unknown> = Promise.resolve()

/** Keeps a session open while the component is mounted. Undefined until it is ready. */
export function useSession(secret: string, partnerId: string | null, config?: Config): Session | undefined {
  const [opened, setOpened] = useState<Session | Error>()

  useEffect(() => {
    let wanted = true
    const opening = lastClosed.then(() => openSession(secret, partnerId, config))
    opening.then(
      (session) => wanted && setOpened(session),
      (cause: unknown) => wanted && setOpened(new Error('The match could not be opened', { cause })),
    )
    return () => {
      wanted = false
      setOpened(undefined)
      lastClosed = Promise.allSettled([opening.then(closeSession)])
    }
  }, [secret, partnerId, config])

  if (opened instanceof Error) throw opened
  return opened
}

async function openSession(secret: string, partnerId: string | null, config?: Config): Promise<Session> {
  const { deviceId, name } = profileStore.get()
  const group = await openDeviceGroup({
    secret,
    deviceId,
    deviceName: name,
    servers: config?.servers ?? [],
    iceServers: config?.iceServers ?? [],
  })
  try {
    return { group, match: await openStoredMatch(group, partnerId) }
  } catch (error) {
    await group.close()
    throw error
  }
}

/** The view is null while a stored match's rules load, which a screen would take for "no match". So wait. */
async function openStoredMatch(group: DeviceGroup, partnerId: string | null): Promise<MatchControls> {
  let rules: Promise<Game> | undefined
  const match = await openMatch({
    group,
    partnerId,
    loadGame: (id) => (rules = loadKit(id).then(({ game }) => game)),
  })
  // The engine reports a failure as its fault.
  await rules?.catch(() => undefined)
  return match
}

async function closeSession({ group, match }: Session): Promise<void> {
  match.close()
  await group.close()
}
