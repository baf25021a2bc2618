import { describe, expect, it } from 'vitest'
import { memoryItem } from '../storage/testing/memory-item.ts'
import { defaultConfig, inviteLink, loadConfig, parseConfig } from './config.ts'

const APP = 'https://example.test/games/#/join/token'
const offline = (): Promise<Response> => Promise.reject(new TypeError('Failed to fetch'))
const answering = (body: string) => (): Promise<Response> => Promise.resolve(new Response(body))

describe('config.json', () => {
  it.each([
    ['signal', 'wss://example.test/games/signal'],
    ['/signal', 'wss://example.test/signal'],
    ['http://other.test:81/s', 'ws://other.test:81/s'],
    ['wss://other.test/', 'wss://other.test/'],
  ])('turns the server %s into %s', (server, url) => {
    expect(parseConfig({ servers: [server] }, APP)).toEqual({
      servers: [url],
      iceServers: [],
      mailbox: false,
      lanOrigin: null,
    })
  })

  it.each([
    null,
    { servers: 'signal' },
    { servers: ['ftp://other.test'] },
    { servers: [], iceServers: [{}] },
    { servers: [], lanOrigin: 'nowhere' },
  ])('refuses %j', (data) => {
    expect(parseConfig(data, APP)).toBeUndefined()
  })

  it('falls back on the last good one', async () => {
    const cache = memoryItem()
    const good = await loadConfig(APP, cache, answering('{"servers":["relay"]}'))
    expect(good.servers).toEqual(['wss://example.test/games/relay'])
    expect(await loadConfig(APP, cache, answering('<html>'))).toEqual(good)
    expect(await loadConfig(APP, cache, offline)).toEqual(good)
  })

  it('assumes a server beside the app when there never was one', async () => {
    expect((await loadConfig(APP, memoryItem(), offline)).servers).toEqual([
      'wss://example.test/games/signal',
    ])
  })
})

describe('an invite link', () => {
  const config = { ...defaultConfig(APP), lanOrigin: 'http://192.168.1.5:8080' }

  it.each([
    ['http://localhost:8080/#/invite', 'http://192.168.1.5:8080/#/join/abc'],
    ['http://127.0.0.1:8080/', 'http://192.168.1.5:8080/#/join/abc'],
    ['https://example.test/games/?from=chat#/invite', 'https://example.test/games/#/join/abc'],
  ])('made at %s is %s', (appUrl, link) => {
    expect(inviteLink('abc', config, appUrl)).toBe(link)
  })
})
