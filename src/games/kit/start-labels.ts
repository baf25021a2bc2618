import { useMemo } from 'react'
import { forSeats, type BySeat, type SomeSeats } from '../../match/game.ts'
import type { BoardView } from '../../match/view.ts'

/** A longer label would run into a neighbour's. */
const LONGEST_NAME = 10

function shortened(name: string): string {
  const letters = Array.from(name)
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join('')}…` : name
}

type View = Pick<BoardView, 'seat' | 'seats' | 'lineup'>

/** A player needs to find one figure, and a watcher to know them all. */
export function startLabels(
  { seat, seats, lineup }: View,
  names: BySeat<string>,
  you: string,
): SomeSeats<string> {
  if (lineup === 'shared-device') return forSeats(seats, (each) => each)
  return seat ? { [seat]: you } : forSeats(seats, (each) => shortened(names[each]))
}

/** The same object until a label changes, since a new painter draws everything again. */
export function useStartLabels(view: View, names: BySeat<string>, you: string): SomeSeats<string> {
  const text = JSON.stringify(startLabels(view, names, you))
  return useMemo(() => JSON.parse(text) as SomeSeats<string>, [text])
}
