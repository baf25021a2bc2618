import { expect, test } from 'vitest'
import { deriveInvite } from './invite/token.ts'
import { readEntry } from './entry.ts'

const token = deriveInvite(new Uint8Array(32))
const link = `https://example.test/app/#/join/${token}`

test.each([
  '012345',
  ' 012 345\n',
  '01-23-45',
  '012–345',
  '０１２　３４５',
  '０１２ー３４５',
  '\u200e012\u00a0345',
  'Game 2, my code is 012 345.',
])('%j is a code', (typed) => {
  expect(readEntry(typed)).toEqual({ kind: 'code', value: '012345' })
})

test.each(
  Object.entries({
    'as it is': link,
    'as a bare token': ` ${token} `,
    'of another app': `Join us: https://example.test/list?id=123456#${token}.`,
    'with a name in its fragment': `https://example.test/#/pair?invite=${token}&from=chat`,
    'reduced to a quoted token': `the token is "${token}"`,
    'in a sentence': `Play at 183000 (${link}), ok?`,
    'with a word joined on': `${link}thanks`,
    'with a query after the fragment': `${link}?from=chat&id=123456`,
    'with a query before the fragment': link.replace('#', '?from=chat#'),
    'with an encoded #': link.replace('#', '%23'),
    'inside a redirect': `https://chat.test/out?to=${encodeURIComponent(encodeURIComponent(link))}&x=1`,
    'broken across lines': `${link.slice(0, -9)}\n${link.slice(-9)}`,
  }),
)('a link %s gives its token', (_, typed) => {
  expect(readEntry(typed)).toEqual({ kind: 'token', value: token })
})

test('a link that was cut off gives what is left, for the next screen to explain', () => {
  expect(readEntry(link.slice(0, -5))).toEqual({ kind: 'token', value: token.slice(0, -5) })
})

test.each([
  ['token', `https://example.test/#${token.slice(0, -5)}`],
  ['token', `Use ${token.slice(0, 10)}x123456x${token.slice(18)}`],
  ['code', 'Join OurKitchenTabletGroup with 123 456'],
  ['offer', 'tandem-offer-1-'],
  ['reply', 'Here: tandem-reply-1-80-123456'],
  [null, 'https://example.test/docs#how-to-pair-two-devices'],
  [null, `https://example.test/watch/${token.slice(0, -5)}`],
])('the kind is %s for the damaged or doubtful %j', (kind, text) =>
  expect(readEntry(text)?.kind ?? null).toBe(kind),
)

test('an offer for pairing without a server is taken out of the text round it', () => {
  const value = 'tandem-offer-1-3-123456'
  expect(readEntry(`Here: ${value}?from=chat`)).toEqual({ kind: 'offer', value })
  expect(readEntry(value.replace('123', '123\r\n'))).toEqual({ kind: 'offer', value })
})

test.each(['', '12345', '1234567', '123456 or 654321', 'https://example.test/123456', '#/join/'])(
  '%j holds nothing',
  (typed) => expect(readEntry(typed)).toBeNull(),
)
