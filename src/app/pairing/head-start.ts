/** What a phone does early, and what it puts off, so that a scan leads to a board soon. */
import { systemClock } from '../../base/clock.ts'
import type { Platform } from '../../net/platform.ts'
import { openWebSocket } from '../../net/relay/socket.ts'
import { SpareSockets } from '../../net/relay/spare-sockets.ts'
import { pageConfig } from '../config/use-config.ts'

/** Long enough for the new room to open over the relay, and shorter than choosing a game and counting down. */
const DIAL_AFTER_MS = 1200

const spares = new SpareSockets(openWebSocket, systemClock)
let pairedAt = -Infinity

/** Opens one socket for the invite and one for the room, while the code for both is still on its way. */
export async function prepareToJoin(): Promise<void> {
  const { servers } = await pageConfig()
  for (const server of [...servers, ...servers]) spares.add(server)
}

export function notePaired(): void {
  pairedAt = systemClock.now()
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
