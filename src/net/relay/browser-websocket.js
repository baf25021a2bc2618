// What `#websocket` means outside Node (see package.json). It ships as it is, so it is JavaScript.
export const { WebSocket } = globalThis
