import { useEffect, useState } from 'react'
import { openDeviceGroup, type DeviceGroup } from '../../group/device-group.ts'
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
    return { group, match: await openMatch({ group, partnerId, loadGame: loadKit }) }
  } catch (error) {
    await group.close()
    throw error
  }
}

async function closeSession({ group, match }: Session): Promise<void> {
  match.close()
  await group.close()
}
