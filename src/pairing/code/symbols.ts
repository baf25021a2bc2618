import { GroupError } from '../../group/errors.ts'
import type { Check } from './code.ts'

export interface CheckSymbol {
  /** In English and in small letters, such as "moon". */
  readonly name: string
  /** The `d` of an SVG path in a box of 24 by 24, to be stroked with round ends and not filled. */
  readonly path: string
}

/** Each name and its strokes. The order is part of the protocol: both devices must show the same symbol for a number. */
const SYMBOLS = [
  [
    'sun',
    'M12 8a4 4 0 1 0 .01 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5',
  ],
  ['moon', 'M10 3a9 9 0 1 0 11 11A8 8 0 0 1 10 3z'],
  ['star', 'M12 3l2.6 6.2 6.7.6-5.1 4.4 1.6 6.6-5.8-3.5-5.8 3.5 1.6-6.6-5.1-4.4 6.7-.6z'],
  ['heart', 'M12 20l-7.5-7.5A4.8 4.8 0 0 1 12 6.6a4.8 4.8 0 0 1 7.5 5.9z'],
  ['house', 'M3 11l9-8 9 8M5 10v11h14V10M10 21v-6h4v6'],
  ['tree', 'M12 2l5 7h-3l6 8H4l6-8H7zM12 17v5'],
  ['fish', 'M2 12q7-10 15 0l5-4v8l-5-4q-8 10-15 0zM7 11.5v.1'],
  ['key', 'M6 8a4 4 0 1 0 .01 0M10 12h12v4M17 12v3'],
  ['flag', 'M5 22V3h15l-4 5 4 5H5'],
  ['boat', 'M3 16h18l-3 5H6zM11 16V2l8 10h-8'],
  ['cup', 'M4 6h13v9a5 5 0 0 1-5 5H9a5 5 0 0 1-5-5zM17 8h1.5a3 3 0 0 1 0 6H17'],
  ['bell', 'M4 17l2-3V9a6 6 0 0 1 12 0v5l2 3zM10 21h4'],
  ['crown', 'M5 19L3 7l5 5 4-8 4 8 5-5-2 12z'],
  ['eye', 'M2 12q10-14 20 0-10 14-20 0zM12 9a3 3 0 1 0 .01 0'],
  ['note', 'M10 18V3l9 4v4l-9-4M6.5 14.5a3.5 3.5 0 1 0 .01 0'],
  ['bolt', 'M14 2L4 14h7l-1 8 10-12h-7z'],
] as const

export function symbolsOf(check: Check): { name: (typeof SYMBOLS)[number][0]; path: string }[] {
  return check.map((number) => {
    const [name, path] = SYMBOLS[number] ?? SYMBOLS[0]
    return { name, path }
  })
}

/** The five symbols that the app and the shell show for the `check` that `confirm` or `onCheck` was given. */
export function checkSymbols(check: string): readonly CheckSymbol[] {
  if (typeof check !== 'string' || !/^(1[0-5]|\d)( (1[0-5]|\d)){4}$/.test(check))
    throw new GroupError(
      'BAD_OPTION',
      'A check is the text that confirm or onCheck was given, such as "3 0 15 7 7"',
    )
  return symbolsOf(check.split(' ').map(Number))
}
