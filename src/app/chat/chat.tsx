import { useEffect, useMemo, useRef, useState, useSyncExternalStore, type ReactNode } from 'react'
import * as v from 'valibot'
import type { GroupStatus, Store } from '../../group/types.ts'
import { useEntries, useValue } from '../../react/hooks.ts'
import type { OpenRoom, RoomView } from '../rooms/open-room.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { useDraft } from '../session/drafts.ts'
import { TextField } from '../ui/fields.tsx'
import { MessageLog } from './message-log.tsx'
import { CUT, KEPT_MESSAGES, MAX_MESSAGE_LENGTH, MessageList, sendMessage } from './messages.ts'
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
  // Counted from the oldest, so that a new message takes none away from someone who is reading far up.
  const [folded, setFolded] = useState(Math.max(0, messages.length - PAGE_MESSAGES))
  const [draft, setDraft] = useDraft(room.id, 'chat', Draft)
  const scroller = useRef<HTMLDivElement>(null)

  useEntries(store, 'sent/')
  useEntries(store, 'got/')
  const [others = [], former = []] = [people.others, people.former].map((some) => some.map(({ id }) => id))
  const progressOf = progressIn(store, room, { others, former })
  const isWaiting = (message: (typeof messages)[number]): boolean =>
    message.author === room.person && progressOf(message).state === 'waiting'

  // A cut, or a long history that arrives at once, has moved the ends of the list.
  const unfolded = messages.length - folded
  const [known, setKnown] = useState(messages.length)
  if (known !== messages.length) {
    setKnown(messages.length)
    if (Math.abs(messages.length - known) > PAGE_MESSAGES || unfolded < 0)
      setFolded(Math.max(0, messages.length - PAGE_MESSAGES))
  }
  const shown = messages.slice(folded)

  useEffect(() => {
    if (isVisible) markRead(store, room, messages)
  }, [store, room, messages, isVisible])

  const text = draft ?? ''
  const excess = text.trim().length - MAX_MESSAGE_LENGTH
  const hint = hintFor(view, mailbox, shown.some(isWaiting))

  function send(): void {
    if (!sendMessage(store, text, { self: room, to: others, now: Date.now(), messages, isWaiting })) return
    setDraft(null)
    // The list is reversed, so this is its end.
    scroller.current?.scrollTo({ top: 0 })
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
            <button
              type="button"
              className="button"
              onClick={() => setFolded(Math.max(0, folded - PAGE_MESSAGES))}
            >
              {words.chat.earlier(folded)}
            </button>
          )}
          {folded === 0 && wasCut && <p className="muted chat-break">{words.chat.cut(KEPT_MESSAGES)}</p>}
          <MessageLog messages={shown} people={people} firstUnread={firstUnread} progressOf={progressOf} />
        </div>
        {messages.length === 0 && <p className="muted no-rows">{words.chat.empty}</p>}
      </div>
      {hint && <output className="muted chat-hint">{hint}</output>}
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
  const isAnyoneAway = people.others.some(({ presence }) => presence === 'offline' || presence === 'unknown')
  if (!isAnyoneAway) return null
  if (mailbox === 'off') return people.others.length === 1 ? hints.noMailbox : hints.noMailboxForMany
  return isAnyWaiting && mailbox !== 'ready' ? hints[mailbox] : null
}
