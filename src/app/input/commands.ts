import { Listeners } from '../../base/listeners.ts'
import type { Command } from '../../games/kit/kit.ts'
import type { AnyLineup } from '../../match/view.ts'

/** What a key or a gamepad's button asks for. */
export type Intent = Command | 'pause' | 'pause-or-again' | 'restart'

// A held direction repeats as a key does.
export const REPEAT_AFTER_MS = 220
export const REPEAT_EVERY_MS = 50

/** Carries commands from the keyboard, gamepads, swipes and the pad to whichever board is showing. */
export interface Commands {
  emit: (command: Command) => void
  subscribe: (listener: (command: Command) => void) => () => void
}

export function createCommands(): Commands {
  const listeners = new Listeners<Command>()
  return { emit: (command) => listeners.emit(command), subscribe: listeners.add }
}

/** The seats steered from the left and the right of the device. They differ when two players share it. */
export interface Sides {
  readonly left: Command['seat']
  readonly right: Command['seat']
}

export function sidesOf(lineup: AnyLineup, seat: Command['seat']): Sides {
  return lineup === 'shared-device' ? { left: 'A', right: 'B' } : { left: seat, right: seat }
}
