import { expect, test } from 'vitest'
import { firstSpoken } from './language.ts'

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
