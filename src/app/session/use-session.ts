import { useCallback, useEffect, useState } from 'react'
import * as v from 'valibot'
import { openInternalGroup } from '../../group/open-group.ts'
import type { InternalGroup } from '../../group/internal.ts'
import { openMatch } from '../../match/open-match.ts'
import type { MatchControls } from '../../match/view.ts'
import { historyStore } from '../history/history-store.ts'
import { keepMatches } from '../history/keep-matches.ts'
import { loadKit } from '../play/game-kit.tsx'
import { finalScoreIn } from '../profile/profile.ts'
import type { OpenRoom } from '../rooms/open-room.ts'

/** Storage that hangs never finishes closing, and must not keep the next session from opening. */
const CLOSE_WAIT_MS = 1500

interface SessionSettings {
  readonly secret: string
  readonly deviceId: string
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

function useOpened<T>(open: () => Promise<T>, close: (opened: T) => unknown): T | 'opening' | 'newer-format' {
  const [opened, setOpened] = useState<T | 'opening' | 'newer-format' | Error>('opening')

  useEffect(() => {
    let wanted = true
    const opening = lastClosed.then(open)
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
      lastClosed = Promise.allSettled([opening.then(close)])
    }
  }, [open, close])

  if (opened instanceof Error) throw opened
  return opened
}

/** Keeps solo play's group open while the component is mounted. */
export function useSession({ secret, deviceId }: SessionSettings): SessionState {
  return useOpened(
    useCallback(() => openSession({ secret, deviceId }), [secret, deviceId]),
    closeSession,
  )
}

/** Runs a room's table while the component is mounted. */
export function useMatch(open: OpenRoom, partnerId: string): MatchControls | 'opening' | 'newer-format' {
  return useOpened(
    useCallback(() => openTable(open.group, partnerId, open.stores && open.id), [open, partnerId]),
    closeTable,
  )
}

async function openTable(
  group: InternalGroup,
  partnerId: string | null,
  roomId: string | null,
): Promise<MatchControls> {
  const match = await openMatch({ group, partnerId, loadGame: loadKit })
  keepMatches(match, {
    history: historyStore,
    partner: roomId,
    finalScoreOf: async (view) => finalScoreIn(await loadKit(view.game.id), view),
    now: Date.now,
  })
  return match
}

function closeTable(match: MatchControls): void {
  match.close()
}

async function openSession(settings: SessionSettings): Promise<Session> {
  const group = await openInternalGroup({ ...settings, bare: true })
  try {
    return { group, match: await openTable(group, null, null) }
  } catch (error) {
    await group.close()
    throw error
  }
}

async function closeSession({ group, match }: Session): Promise<void> {
  match.close()
  await Promise.race([group.close(), new Promise((resolve) => setTimeout(resolve, CLOSE_WAIT_MS))])
}
