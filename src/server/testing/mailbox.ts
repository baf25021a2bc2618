import { once } from 'node:events'
import { readdir, readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { MAILBOX_PATH } from '../../net/mailbox/protocol.ts'
import { temporaryFolder } from '../../testing/folders.ts'
import { mountWithClock, sendText } from '../mount.ts'
import type { MountOptions } from '../options.ts'
import { boundAddress } from '../origins.ts'

/** Every byte of a folder's files. */
export async function bytesIn(folder: string): Promise<Buffer> {
  const names = await readdir(folder)
  // Closing the shared-memory file would drop the locks that SQLite holds on it for this process.
  const files = names.filter((name) => !name.endsWith('-shm'))
  return Buffer.concat(await Promise.all(files.map((name) => readFile(join(folder, name)))))
}

/** A real server with signalling and a mailbox, on loopback, until the test ends. Its folder is new by default. */
export async function startMailboxServer(options: MountOptions = {}) {
  const folder = options.mailbox ?? temporaryFolder()
  let skippedMs = 0
  const now = () => Date.now() + skippedMs

  async function launch(port: number) {
    const httpServer = createServer()
    const { server, mailbox } = await mountWithClock(httpServer, { ...options, mailbox: folder }, now)
    httpServer.on('request', (request, response) => {
      if (!server.handle(request, response)) sendText(response, 404, 'Not found')
    })
    await once(httpServer.listen(port, '127.0.0.1'), 'listening')
    async function stop() {
      if (!httpServer.listening) return
      httpServer.close()
      httpServer.closeAllConnections()
      await server.close()
    }
    return { httpServer, mailbox, stop }
  }

  let running = await launch(0)
  onTestFinished(() => running.stop())
  const { port } = boundAddress(running.httpServer)
  const origin = `http://127.0.0.1:${port}`

  return {
    origin,
    signalUrl: `ws://127.0.0.1:${port}/signal`,
    mailboxUrl: `${origin}/${MAILBOX_PATH}`,
    folder,
    /** Moves the mailbox's clock on, and lets it delete what has expired. */
    async pass(ms: number) {
      skippedMs += ms
      await running.mailbox?.sweep()
    },
    stop: () => running.stop(),
    /** On the same port and folder. */
    async restart() {
      await running.stop()
      running = await launch(port)
    },
  }
}
