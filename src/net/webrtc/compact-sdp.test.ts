import { describe, expect, test } from 'vitest'
import { compactSdp, expandSdp } from './compact-sdp.ts'

const FINGERPRINT = `a=fingerprint:sha-256 ${Array.from({ length: 32 }, () => 'A7').join(':')}`
const CREDENTIALS = ['a=ice-ufrag:Zx/1', 'a=ice-pwd:abcdefghijklmnopqrstuvw+', FINGERPRINT]
const MDNS = '0f1e2d3c-4b5a-4978-8796-a5b4c3d2e1f0.local'

const candidate = (host: string, protocol = 'udp'): string =>
  `a=candidate:77 1 ${protocol} 2113937151 ${host} 50000 typ host generation 0`

function rebuilt(candidates: string[], type: 'offer' | 'answer' = 'offer'): string[] {
  const description = compactSdp([...CREDENTIALS, 'a=setup:actpass', ...candidates].join('\r\n'))
  return expandSdp(description!, type).split('\r\n')
}

const hostsIn = (lines: string[]): string[] =>
  lines.filter((line) => line.startsWith('a=candidate')).map((line) => line.split(' ').slice(4, 6).join(' '))

describe('a session description rebuilt from its compact form', () => {
  test('keeps the credentials and every kind of UDP address', () => {
    const lines = rebuilt([
      candidate('fd00:1::2a'),
      candidate(MDNS, 'UDP'),
      candidate('10.0.0.9', 'tcp'),
      candidate('printer.local'),
      candidate('192.168.43.1'),
    ])
    expect(lines).toEqual(expect.arrayContaining(CREDENTIALS))
    expect(hostsIn(lines)).toEqual(['192.168.43.1 50000', `${MDNS} 50000`, 'fd00:1::2a 50000'])
  })

  test('drops IPv6 addresses first when there are too many', () => {
    const many = Array.from({ length: 8 }, (_, index) => candidate(`fd00::${index}`))
    const hosts = hostsIn(rebuilt([...many, candidate('10.0.0.2')]))
    expect(hosts).toHaveLength(6)
    expect(hosts[0]).toBe('10.0.0.2 50000')
  })

  test('lets the side that reads the last code start DTLS', () => {
    expect(rebuilt([], 'offer')).toContain('a=setup:active')
    expect(rebuilt([], 'answer')).toContain('a=setup:passive')
  })

  test('needs a SHA-256 fingerprint', () => {
    expect(compactSdp(CREDENTIALS.join('\r\n').replace('sha-256', 'sha-1'))).toBeNull()
  })
})
