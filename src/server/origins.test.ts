import { expect, test } from 'vitest'
import { lanOrigin, localOrigin } from './origins.ts'

const ipv4 = (address: string, internal = false) => ({ address, family: 'IPv4', internal })

const UNCONNECTED = {
  lo: [ipv4('127.0.0.1', true)],
  docker0: [ipv4('172.17.0.1')],
  eth0: [{ address: 'fe80::1', family: 'IPv6', internal: false }, ipv4('169.254.3.4')],
}
const PUBLIC_ONLY = { ...UNCONNECTED, eth1: [ipv4('203.0.113.5')] }
const ON_WIFI = { ...PUBLIC_ONLY, wlan0: [ipv4('192.168.1.20')] }

test.each([
  ['0.0.0.0', 'http://localhost:8080', 'http://192.168.1.20:8080'],
  ['::', 'http://localhost:8080', 'http://192.168.1.20:8080'],
  ['127.0.0.1', 'http://localhost:8080', null],
  ['::1', 'http://localhost:8080', null],
  ['127.0.0.2', 'http://127.0.0.2:8080', null],
  ['203.0.113.5', 'http://203.0.113.5:8080', 'http://203.0.113.5:8080'],
  ['fd00::5', 'http://[fd00::5]:8080', 'http://[fd00::5]:8080'],
])('a server bound to %s is at %s here and at %s for others', (address, local, lan) => {
  expect(localOrigin({ address, port: 8080 })).toBe(local)
  expect(lanOrigin({ address, port: 8080 }, ON_WIFI)).toBe(lan)
})

test('a public address serves when there is no private one', () => {
  expect(lanOrigin({ address: '0.0.0.0', port: 8080 }, PUBLIC_ONLY)).toBe('http://203.0.113.5:8080')
})

test('virtual and self-assigned addresses are not offered to phones', () => {
  expect(lanOrigin({ address: '0.0.0.0', port: 8080 }, UNCONNECTED)).toBeNull()
})
