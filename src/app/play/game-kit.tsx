import { createContext, use, type ReactNode } from 'react'
import { createPortal } from 'react-dom'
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

export function titleOfGame(gameId: string): string | undefined {
  return GAMES.find(({ id }) => id === gameId)?.title
}

/** Suspends until the game's code is there. */
export function useKit(gameId: string): GameKit {
  return use(loadKit(gameId))
}

/** The places outside the board where a game may show things of its own. */
export const Slots = createContext<Readonly<Record<'info' | 'actions', HTMLElement | null>>>({
  info: null,
  actions: null,
})

export function Info({ children }: { readonly children: ReactNode }): ReactNode {
  const { info } = use(Slots)
  return info && createPortal(children, info)
}

export function Actions({ children }: { readonly children: ReactNode }): ReactNode {
  const { actions } = use(Slots)
  return actions && createPortal(children, actions)
}
