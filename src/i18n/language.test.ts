import { expect, test } from 'vitest'
import { firstSpoken, spaced } from './language.ts'

test.each([
  [['zh-CN', 'en'], 'zh-Hans'],
  [['ZH-tw'], 'zh-Hans'],
  [['fr', 'zh', 'en'], 'zh-Hans'],
  [['en-GB', 'zh-CN'], 'en'],
  [['zha'], 'en'],
  [[], 'en'],
])('a browser that asks for %j gets %s', (tags, expected) => {
  expect(firstSpoken(tags)).toBe(expected)
})

test.each([
  ['琥珀狐狸', '等待琥珀狐狸同意，琥珀狐狸。'],
  ['Amber Fox', '等待 Amber Fox 同意，Amber Fox。'],
  ['玩家 A', '等待玩家 A 同意，玩家 A。'],
  ['小明2号', '等待小明2号同意，小明2号。'],
  ['Zoë', '等待 Zoë 同意，Zoë。'],
])('Chinese around the name %s has a space only where Han meets Latin', (name, expected) => {
  expect(spaced`等待${name}同意，${name}。`).toBe(expected)
})
