import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import { encodingOf } from '../../base/codecs.ts'
import { isSolvable, type Tiles } from '../../games/puzzle/rules/tiles.ts'

const TILE_COUNTS = [4, 9, 16, 25]
/** Spreadsheets quote cells, and programs print brackets. Ctrl-Z ends some DOS files. */
const SEPARATORS = /[\s,;|、"'“”‘’()[\]{}\p{Cf}\cZ]+/u
/** A # comment, or a spreadsheet's `sep=` line. Error cells such as #REF! and #N/A do not start a comment. */
const COMMENT = /^"?sep=.*|(?<!#)#+(?![#¡¿]|\p{Lu}[\p{Lu}/]).*/u
/** Numerical libraries save 12 as 1.2e+01. */
const NUMBER = /^\+?\d+(\.\d+)?(e[+-]?\d+)?$/i
const MAX_QUOTED_LENGTH = 20

async function* decode(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined
  let unread = Buffer.alloc(0)
  for await (const chunk of chunks) {
    unread = Buffer.concat([unread, chunk])
    if (!decoder && unread.length < 2) continue
    decoder ??= new TextDecoder(encodingOf(unread))
    yield decoder.decode(unread, { stream: true })
    unread = Buffer.alloc(0)
  }
  yield (decoder ?? new TextDecoder()).decode(unread)
}

/** Lines of UTF-8 or UTF-16 with any line ending, as they arrive. */
export function readLines(chunks: AsyncIterable<Uint8Array>): AsyncIterable<string> {
  return createInterface({ input: Readable.from(decode(chunks)), crlfDelay: Infinity })
}

/** Null for a line with nothing on it. Throws an error that names the fault unless it is a solvable board. */
export function parseBoard(line: string): Tiles | null {
  const words = line.normalize('NFKC').replace(COMMENT, '').split(SEPARATORS).filter(Boolean)
  if (words.length === 0) return null
  const stray = words.find((word) => !NUMBER.test(word) || !Number.isInteger(Number(word)))
  if (stray !== undefined)
    throw new Error(
      `${JSON.stringify(stray.slice(0, MAX_QUOTED_LENGTH))} is not a tile's number (the gap is 0)`,
    )

  const tiles = words.map(Number)
  if (!TILE_COUNTS.includes(tiles.length))
    throw new Error(`a board is 4, 9, 16 or 25 numbers on one line, and this line has ${tiles.length}`)
  const tooHigh = tiles.find((tile) => tile >= tiles.length)
  if (tooHigh !== undefined)
    throw new Error(`${tooHigh} is too high: a board of ${tiles.length} cells holds 0 to ${tiles.length - 1}`)
  const repeated = tiles.find((tile, cell) => tiles.indexOf(tile) !== cell)
  if (repeated !== undefined) {
    const missing = tiles.findIndex((_, tile) => !tiles.includes(tile))
    throw new Error(`${repeated} is there more than once, and ${missing} is missing`)
  }
  if (!isSolvable(tiles))
    throw new Error('this board is unsolvable: no slides put its tiles in order with the gap last')
  return tiles
}
