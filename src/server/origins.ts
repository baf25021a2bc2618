import { type AddressInfo, isIPv6 } from 'node:net'
import { networkInterfaces } from 'node:os'

type Interfaces = NodeJS.Dict<readonly { address: string; family: string; internal: boolean }[]>
export type Binding = Pick<AddressInfo, 'address' | 'port'> & { readonly secure?: boolean }

const EVERY_ADDRESS = ['0.0.0.0', '::']
const LOOPBACK = /^(127\.|::1$)/
const SELF_ASSIGNED = /^169\.254\./
const PRIVATE = /^(192\.168\.|10\.|172\.(1[6-9]|2\d|3[01])\.)/
/** Containers, virtual machines and VPNs have private addresses too, but a phone cannot reach them. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale|zt)/i

/** Where a browser on this machine finds the server. */
export function localOrigin({ address, ...listener }: Binding): string {
  const isLocalhost = [...EVERY_ADDRESS, '127.0.0.1', '::1'].includes(address)
  return origin(isLocalhost ? 'localhost' : address, listener)
}

/** Where other devices on the network find the server, or null if they cannot. */
export function lanOrigin(
  { address, ...listener }: Binding,
  interfaces: Interfaces = networkInterfaces(),
): string | null {
  if (LOOPBACK.test(address)) return null
  if (!EVERY_ADDRESS.includes(address)) return origin(address, listener)

  const candidates = Object.entries(interfaces)
    .filter(([name]) => !VIRTUAL_INTERFACE.test(name))
    .flatMap(([, entries]) => entries ?? [])
    .filter((entry) => entry.family === 'IPv4' && !entry.internal && !SELF_ASSIGNED.test(entry.address))
  const best = candidates.find((entry) => PRIVATE.test(entry.address)) ?? candidates[0]
  return best ? origin(best.address, listener) : null
}

function origin(host: string, { port, secure }: Omit<Binding, 'address'>): string {
  return `${secure ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${port}`
}
