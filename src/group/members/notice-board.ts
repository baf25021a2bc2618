/** Notices on the topic of the secret that they end, for the devices that still meet there. */
import * as v from 'valibot'
import { Alarm, type Cancel } from '../../base/clock.ts'
import { topicOf } from '../../net/mesh.ts'
import type { Platform } from '../../net/platform.ts'
import type { Secret } from '../secret.ts'
import { NoticeNews } from './card.ts'
import { readNotice } from './notice.ts'

/** The server closes a socket that sends a larger message. The notice of so large a group is only in the mailbox. */
const MAX_SERVED_LENGTH = 60_000
const BETWEEN_ANSWERS_MS = 1000

/** A device's announcement, or an invite's question. */
const Arrival = v.union([v.object({ inbox: v.literal(true) }), v.object({ asks: v.literal(true) })])

export function newsOf(notice: string): object {
  return notice.length <= MAX_SERVED_LENGTH ? { notice } : { hint: 'notice' }
}

/** Publishes `greeting` on the secret's topic whenever a server is reached, and passes on what is published there. */
function listen(
  secret: Secret,
  server: string,
  { clock, openSocket, sockets }: Platform,
  greeting: object,
  onData: (data: unknown, greetAgain: () => void) => void,
): Cancel {
  const topic = topicOf(secret.key)
  const greet = (): void => share.publish(topic, greeting)
  const share = sockets.join(
    { server, topic, clock, openSocket },
    {
      connected: () => {
        share.subscribe([topic])
        greet()
      },
      published: (_topic, data) => onData(data, greet),
      disconnected: () => {},
    },
  )
  return () => share.close()
}

/** Answers whoever arrives with the notice. */
export function serveNotice(
  secret: Secret,
  notice: string,
  servers: readonly string[],
  platform: Platform,
): Cancel {
  const stops = servers.flatMap((server) => {
    const pause = new Alarm(platform.clock)
    let isOwed = false
    const answer = (greetAgain: () => void): void => {
      isOwed = pause.pending
      if (isOwed) return
      greetAgain()
      pause.set(BETWEEN_ANSWERS_MS, () => isOwed && answer(greetAgain))
    }
    const stop = listen(secret, server, platform, newsOf(notice), (data, greetAgain) => {
      if (v.is(Arrival, data)) answer(greetAgain)
    })
    return [stop, () => pause.clear()]
  })
  return () => stops.forEach((stop) => stop())
}

/** Calls back once a member says that the secret has ended. */
export function watchForNotice(
  secret: Secret,
  servers: readonly string[],
  platform: Platform,
  onNotice: () => void,
): Cancel {
  const stops = servers.map((server) =>
    listen(secret, server, platform, { asks: true }, (data) => {
      if (v.is(NoticeNews, data) && readNotice(secret, data.notice, new Map())) onNotice()
    }),
  )
  return () => stops.forEach((stop) => stop())
}
