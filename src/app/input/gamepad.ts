import { useEffect, useEffectEvent } from 'react'
import type { Controls, FaceButton } from '../../games/kit/kit.ts'
import { DOWN, LEFT, RIGHT, UP, type Heading, type Seat } from '../../match/game.ts'
import { REPEAT_AFTER_MS, REPEAT_EVERY_MS, type Intent, type Sides } from './commands.ts'

// Indices in the standard mapping.
const FACE: readonly FaceButton[] = ['bottom', 'right', 'left', 'top']
const START = 9
const D_PAD: Readonly<Record<number, Heading>> = { 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT }

const DEAD_ZONE = 0.5
/** The way that the stick already points counts for this much more, or a trembling thumb would press again. */
const STICKINESS = 1.3

interface PadState {
  readonly buttons: readonly { readonly pressed: boolean }[]
  readonly axes: readonly number[]
}

type Bindings = Pick<Controls, 'repeat' | 'faceButtons'>
type PadReader = (pad: PadState, now: number, seat: Seat, bindings: Bindings) => Intent[]

function stickHeading([x = 0, y = 0]: readonly number[], last: Heading | undefined): Heading | undefined {
  const tilts = { [LEFT]: -x, [UP]: -y, [RIGHT]: x, [DOWN]: y }
  const pull = (heading: Heading): number => tilts[heading] * (heading === last ? STICKINESS : 1)
  const strongest = Object.values(D_PAD).reduce((one, other) => (pull(other) > pull(one) ? other : one))
  return pull(strongest) > DEAD_ZONE ? strongest : undefined
}

/** Follows one gamepad. The result is given its state at every frame, and returns what is newly asked for. */
export function createPadReader(): PadReader {
  let down: readonly number[] | undefined
  let stick: Heading | undefined
  /** The newest comes last, and is the one that repeats. */
  let held: readonly Heading[] = []
  let repeatAt = 0

  function steer(headings: readonly Heading[], now: number, repeats: boolean): Heading[] {
    const fresh = [...new Set(headings)].filter((heading) => !held.includes(heading))
    held = [...held.filter((heading) => headings.includes(heading)), ...fresh]
    if (fresh.length > 0) {
      repeatAt = now + REPEAT_AFTER_MS
      return fresh
    }
    if (!repeats || now < repeatAt) return []
    repeatAt = now + REPEAT_EVERY_MS
    return held.slice(-1)
  }

  return ({ buttons, axes }, now, seat, { repeat, faceButtons }) => {
    const pressed = buttons.flatMap((button, index) => (button.pressed ? [index] : []))
    // A browser reveals a pad at its first press, which was meant only to wake it.
    const fresh = pressed.filter((index) => down && !down.includes(index))
    down = pressed
    stick = stickHeading(axes, stick)
    const headings = [...pressed.map((index) => D_PAD[index]), stick].filter((way) => way !== undefined)
    return [
      ...steer(headings, now, repeat).map((heading) => ({ seat, heading })),
      ...fresh.flatMap((index): Intent[] => {
        const face = FACE[index]
        const action = face && faceButtons?.[face]
        return action ? [{ seat, action }] : index === START ? ['pause-or-again'] : []
      }),
    ]
  }
}

/** The call is missing outside a secure context, and throws in a frame that may not use it. */
function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === 'standard')
  } catch {
    return []
  }
}

/** The first pad plays the left side and the second the right. Pads have no events, so they are read at each frame. */
export function useGamepads(sides: Sides, controls: Controls, onIntent: (intent: Intent) => void): void {
  const read = useEffectEvent((reader: PadReader, pad: Gamepad, place: number) => {
    const intents = reader(pad, performance.now(), place === 0 ? sides.left : sides.right, controls)
    if (intents.length > 0 && !document.querySelector('dialog.panel[open]')) intents.forEach(onIntent)
  })

  useEffect(() => {
    const readers = new Map<number, PadReader>()
    let frame = 0

    function poll(): void {
      cancelAnimationFrame(frame)
      const pads = connectedPads()
      if (pads.length > 0) frame = requestAnimationFrame(poll)
      for (const [place, pad] of pads.entries()) {
        const reader = readers.get(pad.index) ?? createPadReader()
        readers.set(pad.index, reader)
        read(reader, pad, place)
      }
    }

    function onConnected({ gamepad }: GamepadEvent): void {
      readers.delete(gamepad.index)
      poll()
    }

    poll()
    addEventListener('gamepadconnected', onConnected)
    return () => {
      removeEventListener('gamepadconnected', onConnected)
      cancelAnimationFrame(frame)
    }
  }, [])
}
