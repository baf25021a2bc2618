/** A server is named by the `ws:` or `wss:` URL of its signalling, or by the http(s) address of a `tandem serve`. */

export function isAddress(server: string): boolean {
  return /^https?:/i.test(server)
}

/** People copy an address with or without its last slash, and from any of the server's own pages. */
export function beside(server: string, path: string): string {
  const { origin, pathname } = new URL(server.replace(/^ws/i, 'http'))
  return `${origin}${pathname.replace(/(\/(signal|config\.json|index\.html))?\/*$/, '')}/${path}`
}

export function signalUrlOf(server: string): string {
  return isAddress(server) ? beside(server, 'signal').replace(/^http/, 'ws') : server
}
