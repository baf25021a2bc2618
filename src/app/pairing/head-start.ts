/** What a phone does early, and what it puts off, so that a scan leads to a board soon. */
import { systemClock } from '../../base/clock.ts'
import type { Platform } from '../../net/platform.ts'
import { openWebSocket } from '../../net/relay/socket.ts'
import { SpareSockets } from '../../net/relay/spare-sockets.ts'
import { guessServers } from '../config/use-config.ts'
import { records } from '../profile/profile-store.ts'

/** Long enough for the new room to open over the relay, and shorter than choosing a game and counting down. */
const DIAL_AFTER_MS = 1200

const spares = new SpareSockets(openWebSocket, systemClock)
let pairedAt = -Infinity

/** Opens the socket for an invite, while the code that will use it is still on its way. */
export function prepareToJoin(): void {
  for (const server of guessServers()) spares.add(server)
}

/** Call before the room is stored. Rooms share a socket, so only a first one needs a new one. */
export function notePaired(servers: readonly string[]): void {
  pairedAt = systemClock.now()
  if (records.rooms.all().length === 0) for (const server of servers) spares.add(server)
}

export function isJustPaired(): boolean {
  return systemClock.now() < pairedAt + DIAL_AFTER_MS
}

/** Takes those sockets. Just after pairing it holds WebRTC back, which would take the line and the processor. */
export function withHeadStart(platform: Platform): Platform {
  const { dial, clock } = platform
  return {
    ...platform,
    openSocket: spares.open,
    dial:
      dial &&
      ((request) => {
        const waitMs = pairedAt + DIAL_AFTER_MS - clock.now()
        if (waitMs <= 0) return dial(request)
        let cancel = clock.after(waitMs, () => (cancel = dial(request)))
        return () => cancel()
      }),
  }
}
