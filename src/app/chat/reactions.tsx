import {
  useCallback,
  useEffect,
  useId,
  useRef,
  useState,
  useSyncExternalStore,
  type KeyboardEvent,
  type ReactNode,
} from 'react'
import * as v from 'valibot'
import type { InternalGroup } from '../../group/internal.ts'
import { useValue } from '../../react/hooks.ts'
import type { KeyValues } from '../../store/types.ts'
import { ignoreStorageFailure, nameOf, REACTIONS_STORE, type People } from '../session/shared-stores.ts'
import { Icon } from '../ui/icons.tsx'
import { words } from './words.ts'
import './reactions.css'

const SHOWN_MS = 3000

/** The store has one key for each device, and no free text: whatever a peer writes, only one of these pictures can show. */
const KINDS = ['like', 'laugh', 'wow', 'oops', 'love'] as const
type Kind = (typeof KINDS)[number]
const EMOJI: Record<Kind, string> = { like: '👍', laugh: '😄', wow: '😮', oops: '😅', love: '❤️' }

/** The serial number tells a repeat of one reaction from the reaction before. */
const Reaction = v.object({ kind: v.picklist(KINDS), serial: v.pipe(v.number(), v.safeInteger()) })

function readReaction(value: unknown): v.InferOutput<typeof Reaction> | undefined {
  return v.is(Reaction, value) ? value : undefined
}

function react(store: KeyValues, deviceId: string, kind: Kind): void {
  const serial = (readReaction(store.get(deviceId))?.serial ?? 0) + 1
  void ignoreStorageFailure(store.put(deviceId, { kind, serial }))
}

interface ReactionsProps {
  readonly store: KeyValues
  readonly people: People
}

export function ReactionButton({ store, people }: ReactionsProps): ReactNode {
  const id = useId()
  const picker = useRef<HTMLDivElement>(null)

  /** Escape closes the picker, and must not go on to pause the match. */
  function keepEscape(event: KeyboardEvent): void {
    if (event.key === 'Escape' && picker.current?.matches(':popover-open')) event.stopPropagation()
  }

  return (
    <span onKeyDown={keepEscape}>
      <button type="button" className="icon-button" aria-label={words.reactions.open} popoverTarget={id}>
        <Icon name="smile" />
      </button>
      <div ref={picker} id={id} className="reaction-picker" popover="auto">
        {KINDS.map((kind) => (
          <button
            key={kind}
            type="button"
            aria-label={words.reactions.names[kind]}
            popoverTarget={id}
            onClick={() => react(store, people.own.id, kind)}
          >
            {EMOJI[kind]}
          </button>
        ))}
      </div>
    </span>
  )
}

export function ReactionBubbles({
  group,
  store,
  people,
}: ReactionsProps & { readonly group: InternalGroup }): ReactNode {
  const subscribe = useCallback((listener: () => void) => group.subscribe(listener), [group])
  // A reaction is for the moment, so one that arrives while catching up is not shown.
  const live = useSyncExternalStore(
    subscribe,
    () => group.contact(people.partner.id, REACTIONS_STORE)?.caughtUp,
  )
  return (
    <output className="reaction-bubbles">
      <Bubble store={store} people={people} deviceId={people.own.id} />
      {live && <Bubble store={store} people={people} deviceId={people.partner.id} />}
    </output>
  )
}

function Bubble({ store, people, deviceId }: ReactionsProps & { readonly deviceId: string }): ReactNode {
  const reaction = readReaction(useValue(store, deviceId))
  const serial = reaction?.serial
  const [past, setPast] = useState(serial)
  useEffect(() => {
    const timer = setTimeout(() => setPast(serial), SHOWN_MS)
    return () => clearTimeout(timer)
  }, [serial])

  if (!reaction || serial === past) return null
  return (
    <span key={serial}>
      <b>{EMOJI[reaction.kind]}</b> {nameOf(deviceId, people)}: {words.reactions.names[reaction.kind]}
    </span>
  )
}
