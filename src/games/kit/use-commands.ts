import { useEffect, useEffectEvent } from 'react'
import type { Json } from '../../match/game.ts'
import type { BoardProps, Command } from './kit.ts'

/** Gives each command to the `obey` of the latest render. */
export function useCommands(
  onCommand: BoardProps<unknown, Json>['onCommand'],
  obey: (command: Command) => void,
): void {
  const obeyLatest = useEffectEvent(obey)
  useEffect(() => onCommand((command) => obeyLatest(command)), [onCommand])
}
