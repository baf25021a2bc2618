// What `#websocket` means outside Node (see package.json). It ships as it is, so it is JavaScript.

/**
 * A constructor that reads the global at each use, since a program may replace that after loading the library.
 * @param {string} url
 */
export function WebSocket(url) {
  return new globalThis.WebSocket(url)
}
