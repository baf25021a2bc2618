import { useEffect, useRef, type DOMAttributes } from 'react'
import type { Command } from '../../games/kit/kit.ts'
import { DOWN, LEFT, RIGHT, UP, type Heading } from '../../match/game.ts'
import type { Sides } from './commands.ts'

const SWIPE_PX = 18
/** A finger that stays this near its start is tapping. */
const TAP_PX = 10
/** One axis must lead by this much, or a diagonal drag would flicker between two headings. */
const AXIS_LEAD = 1.4

interface Point {
  readonly x: number
  readonly y: number
}

type Stroke = (point: Point) => Heading | undefined

/** Follows one finger. The result is given each new position, and returns a heading at each turn. */
export function startStroke(start: Point): Stroke {
  let anchor = start
  let current: Heading | undefined
  return (point) => {
    const dx = point.x - anchor.x
    const dy = point.y - anchor.y
    if (Math.hypot(dx, dy) < SWIPE_PX) return undefined
    // The anchor follows the finger, so a turn takes the same short move after a stroke of any length.
    anchor = point
    const heading = headingOf(dx, dy)
    if (!heading || heading === current) return undefined
    current = heading
    return heading
  }
}

function headingOf(dx: number, dy: number): Heading | undefined {
  if (Math.abs(dx) >= Math.abs(dy) * AXIS_LEAD) return dx < 0 ? LEFT : RIGHT
  if (Math.abs(dy) >= Math.abs(dx) * AXIS_LEAD) return dy < 0 ? UP : DOWN
  return undefined
}

/** Handlers for the element that takes swipes. It needs `touch-action: none`. */
export function useSwipe(sides: Sides, emit: (command: Command) => void): DOMAttributes<HTMLElement> {
  const fingers = useRef(new Map<number, { seat: Command['seat']; stroke: Stroke }>())
  return {
    onPointerDown({ target, pointerId, clientX: x, clientY: y }) {
      if (target instanceof Element && target.closest('.play-bar, .dock button, .panel, dialog')) return
      const seat = x < innerWidth / 2 ? sides.left : sides.right
      fingers.current.set(pointerId, { seat, stroke: startStroke({ x, y }) })
    },
    onPointerMove({ pointerId, clientX: x, clientY: y }) {
      const finger = fingers.current.get(pointerId)
      const heading = finger?.stroke({ x, y })
      if (finger && heading) emit({ seat: finger.seat, heading })
    },
    onPointerUp: ({ pointerId }) => void fingers.current.delete(pointerId),
    // Also follows a cancelled touch.
    onPointerLeave: ({ pointerId }) => void fingers.current.delete(pointerId),
  }
}

/**
 * Chromium takes a quick swipe for a fling even where `touch-action` lets nothing scroll, and spends the next tap on
 * stopping it. A cancelled `touchmove` starts none. React's listeners are passive, and cannot cancel.
 */
export function useNoFlings(): void {
  useEffect(() => {
    const starts = new Map<number, Point>()

    function noteStarts({ touches, changedTouches }: TouchEvent): void {
      if (touches.length === changedTouches.length) starts.clear()
      for (const { identifier, target, clientX: x, clientY: y } of changedTouches)
        if (target instanceof Element && getComputedStyle(target).touchAction === 'none')
          starts.set(identifier, { x, y })
    }

    // Safari gives no click after a cancelled move, so the wobble of a tap is left alone.
    function cancelSwipes(event: TouchEvent): void {
      const swiping = Array.from(event.changedTouches).some(({ identifier, clientX, clientY }) => {
        const start = starts.get(identifier)
        return start && Math.hypot(clientX - start.x, clientY - start.y) > TAP_PX
      })
      if (swiping && event.cancelable) event.preventDefault()
    }

    addEventListener('touchstart', noteStarts, { passive: true })
    addEventListener('touchmove', cancelSwipes, { passive: false })
    return () => {
      removeEventListener('touchstart', noteStarts)
      removeEventListener('touchmove', cancelSwipes)
    }
  }, [])
}
