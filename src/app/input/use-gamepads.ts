import { useEffect, useEffectEvent } from 'react'
import type { Controls } from '../../games/kit/kit.ts'
import type { Intent, Sides } from './commands.ts'
import { createPadReader, type PadReader } from './gamepad.ts'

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
    if (intents.length > 0 && !document.querySelector('dialog:modal')) intents.forEach(onIntent)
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

    function welcome({ gamepad }: GamepadEvent): void {
      readers.delete(gamepad.index)
      poll()
    }

    poll()
    addEventListener('gamepadconnected', welcome)
    return () => {
      removeEventListener('gamepadconnected', welcome)
      cancelAnimationFrame(frame)
    }
  }, [])
}
