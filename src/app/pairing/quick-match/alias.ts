/** A stranger's name travels as two numbers, so that whatever their device sends, only one of our own names can show. */
import { words as uiWords } from '../../ui/words.ts'
import { words } from './words.ts'

const { colours, animals, join } = uiWords.names

/** Never the device's own name, which may have been drawn from the same words. */
export function createAlias(ownName: string): string {
  const alias = [colours, animals].map(({ length }) => Math.floor(Math.random() * length)).join(' ')
  return nameOfAlias(alias) === ownName ? createAlias(ownName) : alias
}

export function nameOfAlias(alias: string): string {
  const [, first, second] = /^(\d+) (\d+)$/.exec(alias) ?? []
  const [colour, animal] = [colours[Number(first)], animals[Number(second)]]
  return colour && animal ? join(colour, animal) : words.stranger
}
