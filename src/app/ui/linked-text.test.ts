import { expect, test } from 'vitest'
import { findLinks } from './linked-text.tsx'

test.each([
  ['see https://a.example/x?y=1, or HTTP://b.example.', ['https://a.example/x?y=1', 'HTTP://b.example']],
  ['(https://a.example) https://a.example/Go_(game)', ['https://a.example', 'https://a.example/Go_(game)']],
  ['看https://a.example/x，还有（https://b.example）。', ['https://a.example/x', 'https://b.example']],
  ['打开https://a.example看看 https://a.example/五子棋。', ['https://a.example', 'https://a.example/五子棋']],
  ['javascript:alert(1) data:text/html,x file:///x //a.example http://[', []],
  [
    'www.a.example/x, (WWW.b.example). 看www.c.example吧',
    ['https://www.a.example/x', 'https://WWW.b.example', 'https://www.c.example'],
  ],
  ['awww.so.cute www. www... www.x ann@www.a.example ftp://www.a.example', []],
  ['see:https://a.example and.https://b.example', ['https://a.example', 'https://b.example']],
])('%s keeps its text, and links only web addresses', (text, links) => {
  const pieces = findLinks(text)
  expect(pieces.map((piece) => piece.text).join('')).toBe(text)
  expect(pieces.flatMap(({ href }) => href ?? [])).toEqual(links)
})
