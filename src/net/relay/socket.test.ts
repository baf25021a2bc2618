import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocketServer } from 'ws'

/** Closes its mesh when its input ends, and prints how long it lived after that. */
const PROGRAM = `
  import { realPlatform } from ${JSON.stringify(resolve('src/net/platform.ts'))}
  import { LOADED_LINK_CODE } from ${JSON.stringify(resolve('src/net/link-code.ts'))}
  import { Mesh } from ${JSON.stringify(resolve('src/net/mesh.ts'))}

  const mesh = new Mesh({
    code: LOADED_LINK_CODE,
    secret: new Uint8Array(32),
    device: { id: 'a-program', name: '' },
    servers: process.argv.slice(2),
    platform: realPlatform([]),
    onMessage() {},
    onChange() {},
  })
  process.stdin.resume().on('end', () => {
    const closedAt = performance.now()
    mesh.close()
    process.on('exit', () => console.log(Math.round(performance.now() - closedAt)))
  })
`

/** `silent` resolves once a client has come, after which the server reads nothing and closes nothing. */
async function silentServer(upgrades) {
  const http = createServer().listen(0, '127.0.0.1')
  await once(http, 'listening')
  const streams = []
  const silent = new Promise((done) =>
    http.on('upgrade', (request, stream, head) => {
      streams.push(stream.on('error', () => {}))
      if (!upgrades) return done()
      new WebSocketServer({ noServer: true }).handleUpgrade(request, stream, head, (socket) =>
        socket.once('message', () => done(socket.pause())),
      )
    }),
  )
  onTestFinished(() => {
    for (const stream of streams) stream.destroy()
    http.close()
  })
  return { url: `ws://127.0.0.1:${http.address().port}/signal`, silent }
}

test('Node exits within 2 s of closing, with servers that fell silent before and after the upgrade', async () => {
  const servers = [await silentServer(false), await silentServer(true)]
  mkdirSync('.builds', { recursive: true })
  const folder = mkdtempSync(join('.builds', 'closing-'))
  writeFileSync(join(folder, 'program.ts'), PROGRAM)
  const urls = servers.map(({ url }) => url)
  const program = spawn(process.execPath, ['scripts/run.mjs', join(folder, 'program.ts'), ...urls])
  onTestFinished(() => {
    program.kill()
    rmSync(folder, { recursive: true })
  })
  await Promise.all(servers.map(({ silent }) => silent))
  program.stdin.end()
  expect(Number.parseInt(await text(program.stdout))).toBeLessThan(2000)
}, 90_000)
