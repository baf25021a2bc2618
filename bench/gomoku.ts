import { chooseMove, type MoveRequest } from '../src/games/gomoku/bot/choose-move.ts'
import { playGame } from '../src/games/gomoku/bot/self-play.ts'
import type { Level } from '../src/games/gomoku/rules/state.ts'

/** Each is played twice, with the sides swapped, since moving first is a large advantage. */
const OPENINGS = 20
const TARGET_PERCENT = 85

function cpuMs(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

function playPairing(strong: Level, weak: Level): { percent: number } & Record<string, string | number> {
  const times: number[] = []
  function timed(request: MoveRequest): number {
    const start = cpuMs()
    const cell = chooseMove(request)
    if (request.level === strong) times.push(cpuMs() - start)
    return cell
  }
  const results = { won: 0, drawn: 0, lost: 0 }
  for (let seed = 1; seed <= OPENINGS; seed++) {
    for (const side of [0, 1]) {
      const { winner } = playGame(side === 0 ? [strong, weak] : [weak, strong], seed, timed)
      results[winner === null ? 'drawn' : winner === side ? 'won' : 'lost']++
    }
  }
  times.sort((a, b) => a - b)
  return {
    pairing: `${strong} against ${weak}`,
    ...results,
    percent: (100 * (results.won + results.drawn / 2)) / (2 * OPENINGS),
    medianCpuMs: Math.round(times[times.length >> 1] ?? 0),
    longestCpuMs: Math.round(times.at(-1) ?? 0),
  }
}

const rows = [playPairing('hard', 'medium'), playPairing('medium', 'easy')]
if (process.argv.includes('--json')) console.log(JSON.stringify(rows))
else console.table(rows)
if (rows.some(({ percent }) => percent < TARGET_PERCENT)) {
  console.error(`A level scored under ${TARGET_PERCENT}% against the one below it`)
  process.exitCode = 1
}
