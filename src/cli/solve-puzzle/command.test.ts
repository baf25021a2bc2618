import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { describe, expect, it, onTestFinished } from 'vitest'
import { isSolution, shuffledTiles } from '../../games/puzzle/rules/tiles.ts'
import { solvePuzzle } from './command.ts'

const TWO_BOARDS = '1 2 3 4 5 6 0 7 8\n1 2 3 4 5 0 7 8 6\n'

/** A byte at a time, which splits every character and line ending that can be split. */
async function run(text: string | Buffer, args: string[] = []) {
  const [out, errors] = [[], []]
  const code = await solvePuzzle(args, {
    input: Readable.from(Array.from(Buffer.from(text), (byte) => Uint8Array.of(byte))),
    print: (line) => out.push(line),
    printError: (line) => errors.push(line),
  })
  return { code, out, errors }
}

describe('solve-puzzle', () => {
  it.each([
    ['plain text', TWO_BOARDS],
    ['a byte order mark and CRLF', `\ufeff${TWO_BOARDS.replaceAll('\n', '\r\n')}`],
    ['CR and no last line ending', TWO_BOARDS.trim().replace('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${TWO_BOARDS}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${TWO_BOARDS}`, 'utf16le').swap16()],
    ['UTF-16 without a mark', Buffer.from(TWO_BOARDS, 'utf16le')],
    ['a spreadsheet', 'sep=;\n"1";"2";3;4;5;6;0;7.0;0.8e+01;;\n;;;\n1\t2\t3\t4\t5\t0\t7\t8\t6'],
    ['lists, comments and blank lines', '# mine\n\n[1, 2, 3, 4, 5, 6, 0, 7, 8]\n \n1,2,3,4,5,0,7,8,6 # easy'],
    ['full-width characters', '１，２，３，４，５，６，０，７，８\n１　２　３、４、５、０；７；８；６'],
  ])('reads %s', async (_, text) => {
    expect(await run(text)).toEqual({ code: 0, out: ['7 8', '6'], errors: [] })
  })

  it('prints an empty line for a solved board, and solves 5 x 5', async () => {
    const tiles = shuffledTiles(5, 1)
    const { out } = await run(`1 2 3 4 5 6 7 8 0\n${tiles.join(' ')}`)
    expect(out[0]).toBe('')
    expect(isSolution(tiles, out[1].split(' ').map(Number))).toBe(true)
  })

  it.each([
    ['2 1 3 4 5 6 7 8 0', 'unsolvable'],
    ['1 2 3 4 5 6 7 8', 'this line has 8'],
    ['1 2 3 4 5 6 7 8 9', '9 is too high'],
    ['1 2 3 4 5 6 7 7 0', '7 is there more than once, and 8 is missing'],
    ['1 2 3 4 5 6 7 -8 0', '"-8" is not'],
    ['#N/A,2,3,4,5,6,7,8,0', '"#N/A" is not'],
    ['1 2 3 4 5 6 7 8.5 0', '"8.5" is not'],
  ])('names the line and the fault of %s, and solves the rest', async (line, fault) => {
    const { code, out, errors } = await run(`\r\n${line}\r\n${TWO_BOARDS}`)
    expect({ code, out }).toEqual({ code: 1, out: ['7 8', '6'] })
    expect(errors).toEqual([expect.stringMatching(`^line 2: .*${fault}`)])
  })

  it('reads a file, and says so when it cannot', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'boards-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const path = join(folder, 'boards.txt')
    expect(await run('', [path])).toEqual({
      code: 2,
      out: [],
      errors: [expect.stringMatching(/^Cannot read/)],
    })
    writeFileSync(path, TWO_BOARDS)
    expect((await run('', [path])).out).toEqual(['7 8', '6'])
  })
})
