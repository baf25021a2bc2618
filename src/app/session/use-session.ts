import { useCallback, useEffect, useState, useSyncExternalStore } from 'react'
import * as v from 'valibot'
import { GAMES_OF_TURNS } from '../../games/of-turns.ts'
import type { InternalGroup } from '../../group/internal.ts'
import { openInternalGroup } from '../../group/open-internal-group.ts'
import type { Company } from '../../match/company.ts'
import { openMatch } from '../../match/open-match.ts'
import { TurnTable, type TurnEntry } from '../../match/turns/turn-table.ts'
import type { MatchControls, MatchView, Standing } from '../../match/view.ts'
import { historyStore } from '../history/history-store.ts'
import { keepMatches, keepTurnGames, type KeepSettings } from '../history/keep-matches.ts'
import { loadKit } from '../play/game-kit.tsx'
import { finalScoreIn } from '../profile/profile.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { everyone, playingDevices } from '../rooms/people.ts'
import { isScreen } from '../rooms/room.ts'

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

/** A room's live match, and its games of turns. With a stranger there are none of those. */
export interface Tables {
  readonly match: MatchControls
  readonly turns: TurnTable | null
}

interface OpenTables extends Tables {
  readonly open: OpenRoom
}

/** Runs a room's tables while the component is mounted. */
export function useTables(open: OpenRoom): Tables | 'opening' | 'newer-format' {
  return useOpened(
    useCallback(() => openTables(open), [open]),
    closeTables,
  )
}

const NONE: readonly never[] = []
const never = (): (() => void) => () => {}

export function useTurnView(turns: TurnTable | null): MatchView | null {
  return useSyncExternalStore(turns?.subscribe ?? never, () => turns?.view() ?? null)
}

export function useTurnEntries(turns: TurnTable | null): readonly TurnEntry[] {
  return useSyncExternalStore(turns?.subscribe ?? never, () => turns?.entries() ?? NONE)
}

/** Other people's games of turns, the newest first. */
export function useWatchableTurns(turns: TurnTable | null): readonly MatchView[] {
  return useSyncExternalStore(turns?.subscribe ?? never, () => turns?.watchable() ?? NONE)
}

export function useTurnStandings(turns: TurnTable | null): readonly Standing[] {
  return useSyncExternalStore(turns?.subscribe ?? never, () => turns?.standings() ?? NONE)
}

function keeping(roomId: string | null): KeepSettings {
  return {
    history: historyStore,
    partner: roomId,
    finalScoreOf: async (view) => finalScoreIn(await loadKit(view.board.game.id), view),
    now: Date.now,
  }
}

async function openTables(open: OpenRoom): Promise<OpenTables> {
  const { group, stores, subscribe } = open
  const { room } = open.view()
  const company: Company = {
    // Someone's laptop that serves as the big screen must watch their matches as anyone else's.
    person: isScreen(room) ? 'big-screen' : room.person,
    people: () =>
      everyone(open.view().people).map((person) => ({ id: person.id, devices: playingDevices(person) })),
    subscribe,
  }
  const match = await openMatch({ group, company, loadGame: loadKit })
  keepMatches(match, keeping(stores && open.id))
  if (!stores) return { open, match, turns: null }
  const { deviceId } = group
  const turns = new TurnTable({
    store: stores.turns.store,
    deviceId,
    company,
    games: GAMES_OF_TURNS,
    now: Date.now,
  })
  keepTurnGames(turns, keeping(open.id))
  return { open, match, turns }
}

/** The room's stores stay open, so a tab that takes over must wait for their writes instead. */
function closeTables({ open, match, turns }: OpenTables): Promise<unknown> {
  turns?.close()
  return orGiveUp(Promise.allSettled([match.close(), open.stores?.turns.replica.saved()]))
}

async function openSession(settings: SessionSettings): Promise<Session> {
  const group = await openInternalGroup({ ...settings, bare: true })
  try {
    const match = await openMatch({ group, company: null, loadGame: loadKit })
    keepMatches(match, keeping(null))
    return { group, match }
  } catch (error) {
    await group.close()
    throw error
  }
}

function closeSession({ group, match }: Session): Promise<unknown> {
  void match.close()
  return orGiveUp(group.close())
}

function orGiveUp(closing: Promise<unknown>): Promise<unknown> {
  return Promise.race([closing, new Promise((resolve) => setTimeout(resolve, CLOSE_WAIT_MS))])
}
