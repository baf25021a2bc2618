import { useEffect, useState, type ReactNode } from 'react'
import { MessageList, type Message } from '../chat/messages.ts'
import { ReactionBubbles } from '../chat/reactions.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import { nameOf } from '../rooms/people.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { words } from './words.ts'

const SHOWN_MS = 10_000
/** What was written earlier, and only arrives now, was not written for all to see. Clocks may differ a little. */
const FRESH_MS = 60_000
/** A few seconds' reading. */
const MAX_LENGTH = 70

/** Reactions, and a message that has just been written. */
export function Talk({ open }: { readonly open: OpenRoom }): ReactNode {
  const { people } = useRoomView(open)
  const [latest, setLatest] = useState<Message>()
  const store = open.stores?.chat.store

  useEffect(() => {
    if (!store) return undefined
    const list = new MessageList(store)
    const stop = list.subscribe(() => {
      const message = list.all().at(-1)
      if (message && message.key !== seen && Math.abs(Date.now() - message.time) < FRESH_MS)
        setLatest(message)
      seen = message?.key
    })
    let seen = list.all().at(-1)?.key
    return stop
  }, [store])
  useEffect(() => {
    const timer = latest && setTimeout(setLatest, SHOWN_MS, undefined)
    return () => clearTimeout(timer)
  }, [latest])

  return (
    <div className="talk">
      <ReactionBubbles open={open} />
      {latest && (
        <p key={latest.key} className="said" data-testid="said">
          <b>{words.said(nameOf(latest.author, people))}</b> {shortened(latest.text)}
        </p>
      )}
    </div>
  )
}

function shortened(text: string): string {
  const characters = Array.from(text)
  return characters.length > MAX_LENGTH ? `${characters.slice(0, MAX_LENGTH).join('')}…` : text
}
