import { createReadStream } from 'node:fs'
import { LARGEST_EXACT_SIZE, runJob } from '../../games/puzzle/bot/solver.ts'
import { sizeOf } from '../../games/puzzle/rules/tiles.ts'
import { messageOf } from '../../server/errors.ts'
import { parseBoard, readLines } from './input.ts'

const USAGE = `Usage: npm run -s solve-puzzle [-- FILE]

Reads one board a line from FILE or standard input: row by row, with 0 for the gap.
Prints a line of the tiles to slide for each: a shortest solution up to 4 x 4, any for 5 x 5.

  echo 1 2 3 4 5 6 0 7 8 | npm run -s solve-puzzle    # prints 7 8`

export interface Terminal {
  readonly input: AsyncIterable<Uint8Array>
  readonly print: (line: string) => void
  readonly printError: (line: string) => void
}

async function solveLines({ input, print, printError }: Terminal): Promise<number> {
  let exitCode = 0
  let lineNumber = 0
  for await (const line of readLines(input)) {
    lineNumber++
    try {
      const tiles = parseBoard(line)
      const moves =
        tiles && runJob({ kind: sizeOf(tiles) > LARGEST_EXACT_SIZE ? 'quick' : 'shortest', tiles })
      if (moves) print(moves.join(' '))
    } catch (error) {
      printError(`line ${lineNumber}: ${messageOf(error)}`)
      exitCode = 1
    }
  }
  return exitCode
}

/** Returns the exit code: 1 if a line was refused, and 2 if the arguments or the file were. */
export async function solvePuzzle(args: readonly string[], terminal: Terminal): Promise<number> {
  const [path = '-'] = args
  if (path === '--help' || path === '-h') {
    terminal.print(USAGE)
    return 0
  }
  if (args.length > 1 || /^-./.test(path)) {
    terminal.printError(USAGE)
    return 2
  }
  try {
    return await solveLines(path === '-' ? terminal : { ...terminal, input: createReadStream(path) })
  } catch (error) {
    terminal.printError(`Cannot read ${path}: ${messageOf(error)}`)
    return 2
  }
}
