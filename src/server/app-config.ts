import type { Server, ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { lanOrigin } from './origins.ts'

export const CONFIG_PATH = '/config.json'

/** Answers `/config.json`. It is worked out for each request, because a laptop changes networks. */
export function sendAppConfig(httpServer: Server, response: ServerResponse): void {
  const config = {
    // Relative to the app's URL, so that it holds behind a proxy and under a sub-path.
    servers: ['signal'],
    iceServers: [],
    lanOrigin: lanOrigin(boundAddress(httpServer)),
  }
  response.writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-cache' })
  response.end(JSON.stringify(config))
}

export function boundAddress(httpServer: Server): AddressInfo {
  const address = httpServer.address()
  if (address === null || typeof address === 'string') throw new Error('The server has no TCP port')
  return address
}
