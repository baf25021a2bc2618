import { useState, type ReactNode } from 'react'
import { useEntries } from '../../react/hooks.ts'
import type { KeyValues } from '../../store/types.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { nameOf } from '../rooms/people.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { LinkedText } from '../ui/linked-text.tsx'
import { MAX_MESSAGE_LENGTH, readMessages, sendMessage } from './messages.ts'
import { words } from './words.ts'
import './chat.css'

export function Chat({ open, store }: { readonly open: OpenRoom; readonly store: KeyValues }): ReactNode {
  const { people } = useRoomView(open)
  const messages = readMessages(useEntries(store))
  const [draft, setDraft] = useState('')
  return (
    <>
      <div className="sheet-scroll chat-scroll">
        <div className="chat-log" role="log" aria-label={words.chat.log}>
          {messages.map(({ key, order, author, text }) => (
            <p key={`${key} ${order}`} data-own={author === people.own.id}>
              <small className="muted">{nameOf(author, people)}</small>
              <span dir="auto">
                <LinkedText>{text}</LinkedText>
              </span>
            </p>
          ))}
        </div>
        {messages.length === 0 && <p className="muted no-rows">{words.chat.empty}</p>}
      </div>
      <form
        className="field-row"
        onSubmit={(event) => {
          event.preventDefault()
          sendMessage(store, people.own.id, draft, Date.now())
          setDraft('')
        }}
      >
        <input
          className="field"
          aria-label={words.chat.message}
          placeholder={words.chat.message}
          maxLength={MAX_MESSAGE_LENGTH}
          autoComplete="off"
          enterKeyHint="send"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
        <button className="button primary">{words.chat.send}</button>
      </form>
    </>
  )
}
