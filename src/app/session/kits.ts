import { use } from 'react'
import { GAMES } from '../../games/index.ts'
import type { GameKit } from '../../games/kit/kit.ts'

const kits = new Map<string, Promise<GameKit>>()

/** Returns the same promise each time, as React's `use` requires. */
export function loadKit(gameId: string): Promise<GameKit> {
  const kit =
    kits.get(gameId) ??
    GAMES.find(({ id }) => id === gameId)?.load() ??
    Promise.reject(new Error(`This version has no game "${gameId}"`))
  kits.set(gameId, kit)
  return kit
}

/** Suspends until the game's code is there. */
export function useKit(gameId: string): GameKit {
  return use(loadKit(gameId))
}
