import type { Server } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'
import { networkInterfaces } from 'node:os'
import { Server as TlsServer } from 'node:tls'
import ipaddr from 'ipaddr.js'

type Interfaces = NodeJS.Dict<readonly { address: string; family: string; internal: boolean }[]>
type Binding = Pick<AddressInfo, 'address' | 'port'> & { readonly secure?: boolean }

const EVERY_ADDRESS = ['0.0.0.0', '::']
const LOOPBACK = /^(127\.|::1$)/
/** Containers, virtual machines and VPNs have private addresses too, but a phone cannot reach them. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale|zt)/i

export function boundAddress(httpServer: Server): AddressInfo {
  const address = httpServer.address()
  if (address === null || typeof address === 'string') throw new Error('The server has no TCP port')
  return address
}

export function bindingOf(httpServer: Server): Binding {
  return { ...boundAddress(httpServer), secure: httpServer instanceof TlsServer }
}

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
    .filter((entry) => entry.family === 'IPv4' && !entry.internal && rangeOf(entry) !== 'linkLocal')
  const best = candidates.find((entry) => rangeOf(entry) === 'private') ?? candidates[0]
  return best ? origin(best.address, listener) : null
}

const rangeOf = ({ address }: { address: string }): string => ipaddr.parse(address).range()

function origin(host: string, { port, secure }: Omit<Binding, 'address'>): string {
  return `${secure ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${port}`
}
