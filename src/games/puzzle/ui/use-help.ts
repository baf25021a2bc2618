import { useEffect, useEffectEvent, useState } from 'react'
import { HintPlanner, solveInWorker } from '../bot/hints.ts'
import { encodeTiles } from '../rules/encoding.ts'
import type { PuzzleInput } from '../rules/state.ts'
import type { Tiles } from '../rules/tiles.ts'

/** Slow enough to follow by eye. */
const PLAYED_MOVE_MS = 220

interface HelpSettings {
  readonly start: Tiles
  readonly tiles: Tiles
  /** Whether help may be given at this moment. */
  readonly allowed: boolean
  readonly send: (input: PuzzleInput) => void
}

export interface Help {
  readonly par: number | null
  readonly hinted: number | null
  readonly solving: boolean
  readonly failed: boolean
  readonly askHint: () => void
  readonly setSolving: (solving: boolean) => void
}

/** Par, hints and the played solution for one match. */
export function useHelp({ start, tiles, allowed, send }: HelpSettings): Help {
  const [{ planner, shuffle }] = useState(() => ({ planner: new HintPlanner(solveInWorker), shuffle: start }))
  const [par, setPar] = useState<number | null>(null)
  const [solving, setSolving] = useState(false)
  const [failed, setFailed] = useState(false)
  /** The tile is null until the answer has come. */
  const [hint, setHint] = useState<{ board: string; tile: number | null } | null>(null)
  // Every tick decodes new arrays, so boards are compared as text.
  const board = encodeTiles(tiles)
  const asking = hint?.board === board && hint.tile === null

  useEffect(() => void planner.par(shuffle).then(setPar), [planner, shuffle])

  const findHint = useEffectEvent(() => planner.hint(tiles))
  const onHint = useEffectEvent((tile: number | null) => {
    setFailed(tile === null)
    setHint(tile === null || solving ? null : { board, tile })
    if (tile === null) return setSolving(false)
    send(solving ? 'gave-up' : 'assisted')
    if (solving) send({ tile })
  })
  useEffect(() => {
    if (!allowed || !(asking || solving)) return undefined
    let wanted = true
    const pause = solving && new Promise((resolve) => setTimeout(resolve, PLAYED_MOVE_MS))
    void Promise.all([findHint(), pause]).then(([tile]) => wanted && onHint(tile))
    return () => {
      wanted = false
    }
  }, [allowed, asking, solving, board])

  return {
    par,
    hinted: allowed && hint?.board === board ? hint.tile : null,
    solving,
    failed,
    askHint: () => setHint({ board, tile: null }),
    setSolving,
  }
}
