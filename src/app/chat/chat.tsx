import { useEffect, useMemo, useRef, useState, useSyncExternalStore, type ReactNode } from 'react'
import * as v from 'valibot'
import type { GroupStatus, Store } from '../../group/types.ts'
import { useEntries, useValue } from '../../react/hooks.ts'
import type { OpenRoom, RoomView } from '../rooms/open-room.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { useDraft } from '../session/drafts.ts'
import { TextField } from '../ui/fields.tsx'
import { MessageLog } from './message-log.tsx'
import { CUT, KEPT_MESSAGES, MAX_MESSAGE_LENGTH, MessageList, sendMessage, type Message } from './messages.ts'
import { markRead, progressIn, unreadOf } from './receipts.ts'
import { words } from './words.ts'
import './chat.css'

/** Drawing thousands at once would stall a phone. */
const PAGE_MESSAGES = 200

const Draft = v.string()

export function Chat({ open, store }: { readonly open: OpenRoom; readonly store: Store }): ReactNode {
  const view = useRoomView(open)
  const { room, people } = view
  const { mailbox } = useSyncExternalStore(open.group.subscribe, () => open.group.status())
  const list = useMemo(() => new MessageList(store), [store])
  const messages = useSyncExternalStore(list.subscribe, list.all)
  const wasCut = useValue(store, CUT) === true
  const isVisible = useSyncExternalStore(onVisibilityChange, () => !document.hidden)
  const [firstUnread] = useState(() => unreadOf(store, room.person, messages)[0]?.key)
  const [folded, unfold] = useFolded(messages.length)
  const scroller = useRef<HTMLDivElement>(null)

  // A receipt changes a mark, though no message has changed.
  useEntries(store, 'sent/')
  useEntries(store, 'got/')
  // A big screen that is switched off must not hold up "Delivered".
  const [others = [], former = []] = [people.players, people.former].map((some) => some.map(({ id }) => id))
  const progressOf = progressIn(store, room, { others, former })
  const isWaiting = (message: Message): boolean =>
    message.author === room.person && progressOf(message).state === 'waiting'

  const shown = messages.slice(folded)

  useEffect(() => {
    if (isVisible) markRead(store, room, messages)
  }, [store, room, messages, isVisible])

  const hint = hintFor(view, mailbox, shown.some(isWaiting))

  function send(text: string): boolean {
    const isSent = sendMessage(store, text, { self: room, to: others, now: Date.now(), messages, isWaiting })
    // The list is reversed, so this is its end.
    if (isSent) scroller.current?.scrollTo({ top: 0 })
    return isSent
  }

  return (
    <>
      <div
        ref={scroller}
        className="sheet-scroll chat-scroll"
        tabIndex={0}
        role="group"
        aria-label={words.chat.log}
      >
        <div className="chat-history">
          {folded > 0 && (
            <button type="button" className="button" onClick={unfold}>
              {words.chat.earlier(folded)}
            </button>
          )}
          {folded === 0 && wasCut && <p className="muted chat-break">{words.chat.cut(KEPT_MESSAGES)}</p>}
          <MessageLog messages={shown} people={people} firstUnread={firstUnread} progressOf={progressOf} />
        </div>
        {messages.length === 0 && <p className="muted no-rows">{words.chat.empty}</p>}
      </div>
      {hint && <output className="muted chat-hint">{hint}</output>}
      <Composer room={room.id} onSend={send} />
    </>
  )
}

/** How many of the oldest are not drawn. A new message folds none away from someone who is reading far up. */
function useFolded(total: number): readonly [number, () => void] {
  const [state, setState] = useState({ total, folded: Math.max(0, total - PAGE_MESSAGES) })
  // After a cut, or a long history that arrives at once, it starts again from the newest.
  const hasJumped = total < state.total || total > state.total + PAGE_MESSAGES
  const folded = hasJumped ? Math.max(0, total - PAGE_MESSAGES) : state.folded
  if (total !== state.total) setState({ total, folded })
  return [folded, () => setState({ total, folded: Math.max(0, folded - PAGE_MESSAGES) })]
}

interface ComposerProps {
  readonly room: string
  /** Says whether the text was sent. */
  readonly onSend: (text: string) => boolean
}

/** Apart from the messages, so that typing draws none of them again. */
function Composer({ room, onSend }: ComposerProps): ReactNode {
  const [draft, setDraft] = useDraft(room, 'chat', Draft)
  const text = draft ?? ''
  const excess = text.trim().length - MAX_MESSAGE_LENGTH

  function send(): void {
    if (onSend(text)) setDraft(null)
  }

  return (
    <>
      {excess > 0 && (
        <p className="notice" role="alert">
          {words.chat.tooLong(excess, MAX_MESSAGE_LENGTH)}
        </p>
      )}
      <div className="field-row chat-form">
        <TextField
          data-testid="chat-input"
          label={words.chat.message}
          enterKeyHint="send"
          isTooLong={excess > 0}
          value={text}
          onText={(typed) => setDraft(typed || null)}
          onEnter={send}
        />
        <button
          type="button"
          className="button primary"
          disabled={excess > 0}
          // The field keeps the focus, and a phone its keyboard.
          onMouseDown={(event) => event.preventDefault()}
          onClick={send}
        >
          {words.chat.send}
        </button>
      </div>
    </>
  )
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener)
  return () => document.removeEventListener('visibilitychange', listener)
}

/** Why a message waits, or is going to. */
function hintFor(
  { room, people }: RoomView,
  mailbox: GroupStatus['mailbox'],
  isAnyWaiting: boolean,
): string | null {
  const { hints } = words.chat
  if (room.removed) return hints.removed
  const isAnyoneAway = people.players.some(({ presence }) => presence === 'offline' || presence === 'unknown')
  if (!isAnyoneAway) return null
  if (mailbox === 'off') return people.players.length === 1 ? hints.noMailbox : hints.noMailboxForMany
  return isAnyWaiting && mailbox !== 'ready' ? hints[mailbox] : null
}
