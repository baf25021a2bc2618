import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react'
import * as v from 'valibot'
import { Listeners } from '../../base/listeners.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { nameOf } from '../rooms/people.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { Icon } from '../ui/icons.tsx'
import { words } from './words.ts'
import './reactions.css'

const SHOWN_MS = 3000

const TOPIC = 'reaction'

/** There is no free text: whatever a peer sends, only one of these pictures can show. */
const KINDS = ['like', 'laugh', 'wow', 'oops', 'love'] as const
type Kind = (typeof KINDS)[number]
const EMOJI: Record<Kind, string> = { like: '👍', laugh: '😄', wow: '😮', oops: '😅', love: '❤️' }

/** A group hands no message to its own sender. */
const ownReactions = new Listeners<Kind>()

function react({ group }: OpenRoom, kind: Kind): void {
  group.send(TOPIC, kind)
  ownReactions.emit(kind)
}

interface ReactionsProps {
  readonly open: OpenRoom
}

export function ReactionButton({ open }: ReactionsProps): ReactNode {
  const [picking, setPicking] = useState(false)
  const whole = useRef<HTMLDivElement>(null)
  const opener = useRef<HTMLButtonElement>(null)

  function close(): void {
    if (whole.current?.contains(document.activeElement)) opener.current?.focus()
    setPicking(false)
  }

  // Safari gives a tapped button no focus, so the key may go anywhere. Stopped on its way down, it pauses no match.
  const closeOnEscape = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== 'Escape') return
    event.stopPropagation()
    close()
  })

  useEffect(() => {
    if (!picking) return undefined
    const onKey = (event: KeyboardEvent): void => closeOnEscape(event)
    function onPointer({ target }: PointerEvent): void {
      if (!(target instanceof Node && whole.current?.contains(target))) setPicking(false)
    }
    addEventListener('keydown', onKey, true)
    addEventListener('pointerdown', onPointer, true)
    return () => {
      removeEventListener('keydown', onKey, true)
      removeEventListener('pointerdown', onPointer, true)
    }
  }, [picking])

  function pick(kind: Kind): void {
    react(open, kind)
    close()
  }

  return (
    <div ref={whole} className="reactions">
      <button
        ref={opener}
        type="button"
        className="icon-button"
        aria-label={words.reactions.open}
        aria-expanded={picking}
        onClick={() => setPicking(!picking)}
      >
        <Icon name="smile" />
      </button>
      {picking && (
        <div className="reaction-picker">
          {KINDS.map((kind) => (
            <button
              key={kind}
              type="button"
              aria-label={words.reactions.names[kind]}
              onClick={() => pick(kind)}
            >
              {EMOJI[kind]}
            </button>
          ))}
        </div>
      )}
    </div>
  )
}

interface Reaction {
  readonly from: string
  readonly kind: Kind
  /** Tells a repeat of one reaction from the reaction before. */
  readonly serial: number
}

/** Each device's latest reaction, for a moment. */
export function ReactionBubbles({ open }: ReactionsProps): ReactNode {
  const { group } = open
  const { people } = useRoomView(open)
  const [shown, setShown] = useState<readonly Reaction[]>([])

  useEffect(() => {
    const timers = new Map<string, ReturnType<typeof setTimeout>>()
    let serial = 0
    function show(kind: unknown, from: string): void {
      if (!v.is(v.picklist(KINDS), kind)) return
      const reaction = { from, kind, serial: ++serial }
      const ofOthers = (all: readonly Reaction[]): Reaction[] => all.filter((each) => each.from !== from)
      setShown((all) => [...ofOthers(all), reaction])
      clearTimeout(timers.get(from))
      timers.set(from, setTimeout(setShown, SHOWN_MS, ofOthers))
    }
    const stops = [group.onMessage(TOPIC, show), ownReactions.add((kind) => show(kind, group.deviceId))]
    return () => {
      for (const stop of stops) stop()
      for (const timer of timers.values()) clearTimeout(timer)
    }
  }, [group])

  return (
    <output className="reaction-bubbles">
      {shown.map(({ from, kind, serial }) => (
        <span key={serial}>
          <b>{EMOJI[kind]}</b> {nameOf(from, people)}: {words.reactions.names[kind]}
        </span>
      ))}
    </output>
  )
}
