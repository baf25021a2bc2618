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
import type { InternalGroup } from '../../group/internal.ts'
import { useValue } from '../../react/hooks.ts'
import type { KeyValues } from '../../store/types.ts'
import { nameOf, type People } from '../shared/people.ts'
import { words } from '../shared/words.ts'
import '../styles/reactions.css'
import { Icon } from '../ui/icon.tsx'
import { EMOJI, KINDS, react, REACTIONS_STORE, readReaction } from './reaction.ts'

const SHOWN_MS = 3000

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
