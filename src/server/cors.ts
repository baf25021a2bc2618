import type { ServerResponse } from 'node:http'

/** Safe, because nothing here trusts a cookie or an address: a page gets only what its own token opens. */
export const ANY_ORIGIN = { 'Access-Control-Allow-Origin': '*' }

/** Browsers shorten this to their own limit. */
const PREFLIGHT_SECONDS = 24 * 60 * 60

export function sendPreflight(response: ServerResponse, methods: string): void {
  response.writeHead(204, {
    ...ANY_ORIGIN,
    'Access-Control-Allow-Methods': methods,
    // The wildcard does not cover Authorization.
    'Access-Control-Allow-Headers': 'Authorization, *',
    'Access-Control-Max-Age': PREFLIGHT_SECONDS,
  })
  response.end()
}
