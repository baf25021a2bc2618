import type { TestSubject } from '../../kit/testing/subject.ts'
import { gomoku } from '../rules/rules.ts'
import { SIZES, stonesOf, type GomokuInput, type GomokuOptions, type GomokuState } from '../rules/state.ts'

export const subject: TestSubject<GomokuState, GomokuInput, GomokuOptions> = {
  game: gomoku,
  setups: SIZES.map((size) => ({ options: { size, level: 'easy' }, players: 2 })),
  maxSteps: 250,
  randomInput({ size, moveNumber }, _seat, below) {
    const at = below(10) === 0 ? below(moveNumber + 2) : moveNumber
    const kind = (['ask-takeback', 'allow', 'allow', 'refuse', 'took-hint'] as const)[below(20)]
    if (below(1000) === 0) return { kind: 'resign' }
    if (kind) return kind === 'took-hint' ? { kind } : { kind, at }
    // Crowded into a few rows, so that taken points are hit and fives happen.
    return { kind: 'place', at, cell: size * (size - 4) + below(size * 4 + 2) }
  },
  invariants(state, before) {
    const { stones, size } = state
    const earlier = before ?? state
    return {
      'no point is taken twice': new Set(stones).size === stones.length,
      'every stone is on the board': stones.every((cell) => cell < size ** 2),
      'the players take turns': Math.abs(stonesOf(state, 'A').length - stonesOf(state, 'B').length) <= 1,
      'a changed board has a higher move number':
        state.moveNumber > earlier.moveNumber || stones.join() === earlier.stones.join(),
      'only a takeback removes stones':
        state.aided.length > 0 || earlier.stones.every((cell, index) => stones[index] === cell),
    }
  },
}
