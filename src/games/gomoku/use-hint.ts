import { useEffect, useEffectEvent, useState } from 'react'
import type { Cell } from '../kit/grid.ts'
import { seatToMove, type GomokuState } from './state.ts'
import { questionFor, thinkInWorker } from './thinker.ts'

export type Hint = Cell | 'seeking' | 'failed' | null

/** A hint belongs to one board: the next move drops it, and stops the search if that is still running. */
export function useHint(state: GomokuState, onFound: (cell: Cell) => void): readonly [Hint, ask: () => void] {
  const [asked, setAsked] = useState<{ readonly about: GomokuState; readonly hint: Hint } | null>(null)
  const current = asked?.about.moveNumber === state.moveNumber ? asked : null
  const about = current?.hint === 'seeking' ? current.about : null
  const found = useEffectEvent(onFound)

  useEffect(() => {
    if (!about) return undefined
    const search = new AbortController()
    thinkInWorker(questionFor(about, seatToMove(about), 'hard'), search.signal).then(
      (cell) => {
        setAsked({ about, hint: cell })
        found(cell)
      },
      () => search.signal.aborted || setAsked({ about, hint: 'failed' }),
    )
    return () => search.abort()
  }, [about])

  return [current?.hint ?? null, () => setAsked({ about: about ?? state, hint: 'seeking' })]
}
