import { Fragment, memo, useState, type ReactNode } from 'react'
import { locale } from '../../i18n/language.ts'
import { findPerson, nameOf, type People } from '../rooms/people.ts'
import { LinkedText } from '../ui/linked-text.tsx'
import type { Message } from './messages.ts'
import type { Progress } from './receipts.ts'
import { words } from './words.ts'
import '../../games/kit/screen-reader.css'

const TIME = new Intl.DateTimeFormat(locale, { timeStyle: 'short' })
const DAY = new Intl.DateTimeFormat(locale, { dateStyle: 'full' })

interface MessageLogProps {
  readonly messages: readonly Message[]
  readonly people: People
  /** The key of the first message that was unread when the chat was opened. */
  readonly firstUnread: string | undefined
  readonly progressOf: (message: Message) => Progress
}

export function MessageLog({ messages, people, firstUnread, progressOf }: MessageLogProps): ReactNode {
  const [openedAt] = useState(Date.now)
  return (
    <div className="chat-log" role="log" aria-label={words.chat.log}>
      {messages.map((message, at) => {
        const before = messages[at - 1]
        const startsDay = !before || dayOf(before.time) !== dayOf(message.time)
        const isOwn = findPerson(message.author, people) === people.own
        const progress = isOwn ? progressOf(message) : undefined
        return (
          <Fragment key={message.key}>
            {startsDay && <p className="muted chat-break">{nameOfDay(message.time, openedAt)}</p>}
            {message.key === firstUnread && <p className="chat-break chat-new">{words.chat.unread}</p>}
            <Bubble
              message={message}
              name={nameOf(message.author, people)}
              showsName={!isOwn && (startsDay || before.author !== message.author)}
              state={progress?.state}
              // Release 1 kept no receipts, so its messages may have arrived long ago.
              stateText={progress && !message.isOfRelease1 ? describe(progress) : undefined}
            />
          </Fragment>
        )
      })}
    </div>
  )
}

interface BubbleProps {
  readonly message: Message
  readonly name: string
  readonly showsName: boolean
  readonly state: Progress['state'] | undefined
  readonly stateText: string | undefined
}

const Bubble = memo(function Bubble({ message, name, showsName, state, stateText }: BubbleProps): ReactNode {
  return (
    <p className="chat-message" data-testid="chat-message" data-state={state}>
      <b className={showsName ? undefined : 'spoken'}>{name}</b>
      <span dir="auto">
        <LinkedText>{message.text}</LinkedText>
      </span>
      {/* A screen reader would otherwise read out each step of each message. */}
      <small className="muted" aria-live="off">
        <time dateTime={new Date(message.time).toISOString()}>{TIME.format(message.time)}</time>
        {stateText && ` · ${stateText}`}
      </small>
    </p>
  )
})

function describe({ state, reached, of }: Progress): string {
  return state === 'sent' && reached > 0 ? words.chat.partly(reached, of) : words.chat.states[state]
}

function dayOf(time: number): string {
  return new Date(time).toDateString()
}

/** As of the opening of the chat. A day that begins after that gets its date. */
function nameOfDay(time: number, openedAt: number): string {
  const yesterday = new Date(openedAt)
  yesterday.setDate(yesterday.getDate() - 1)
  if (dayOf(time) === dayOf(openedAt)) return words.chat.today
  return dayOf(time) === yesterday.toDateString() ? words.chat.yesterday : DAY.format(time)
}
