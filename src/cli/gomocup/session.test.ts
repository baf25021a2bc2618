import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { GomocupSession } from './session.ts'

const MOVE = expect.stringMatching(/^\d+,\d+$/)

function answers(lines, now = () => 0) {
  const session = new GomocupSession(now)
  return lines.map((line) => session.receive(line)).filter((answer) => answer !== null)
}

const FOUR_DOWN = ['3,0', '3,1', '3,2', '3,3']
const board = (points, player) => ['BOARD', ...points.map((point) => `${point},${player}`), 'DONE']

test.each([5, 6, 15, 20, 64])('it opens in the middle of a board of %i', (size) => {
  expect(answers([`START ${size}`, 'BEGIN'])).toEqual(['OK', `${size >> 1},${size >> 1}`])
})

test('x is the column, and in BOARD 1 is its own stone', () => {
  expect(answers(['START 20', ...board(FOUR_DOWN, 2)])).toEqual(['OK', '3,4'])
  const rivalFour = ['9,0,2', '9,1,2', '9,2,2', '9,3,2']
  expect(answers(['START 20', ...board(FOUR_DOWN, 1).toSpliced(1, 0, ...rivalFour)])).toEqual(['OK', '3,4'])
})

test('it remembers both sides until RESTART or TAKEBACK', () => {
  expect(
    answers([
      'START 15',
      'BEGIN',
      'TURN 7,7',
      'TURN 0,0',
      'TURN 0,0',
      'RESTART',
      'BEGIN',
      'TAKEBACK 7,7',
      'BEGIN',
    ]),
  ).toEqual(['OK', '7,7', 'ERROR 7,7 is taken', MOVE, 'ERROR 0,0 is taken', 'OK', '7,7', 'OK', '7,7'])
})

test('lower case, spaces, blank lines and unknown INFO keys are tolerated', () => {
  const lines = ['', ' start  15\r', 'info folder C:\\a b', 'turn 3, 4', 'board', '', '1, 1, 2', 'done']
  expect(answers(lines)).toEqual(['OK', MOVE, MOVE])
})

test.each([
  [['START 4'], 'from 5 to 64'],
  [['START 65'], 'from 5 to 64'],
  [['START big'], 'a board size'],
  [['TURN 15,0'], 'off the board'],
  [['TURN -1,0'], 'expected x,y'],
  [['TURN'], 'expected x,y'],
  [['TAKEBACK 1,1'], 'no stone'],
  [['INFO timeout_turn soon'], 'milliseconds'],
  [board(['1,1', '1,1'], 1), 'is taken'],
  [board(['1,1', '2,2'], 7), '1 or 2'],
])('%j gets one error and changes nothing', (lines, reason) => {
  const error = expect.stringMatching(new RegExp(`^ERROR .*${reason}`))
  expect(answers(['START 15', ...lines, 'BEGIN'])).toEqual(['OK', error, '7,7'])
})

test('it needs START first, a free point, and a command that it knows', () => {
  for (const lines of [['BEGIN'], ['TURN 1,1'], ['RESTART'], ['BOARD', 'DONE']])
    expect(answers(lines)).toEqual(['ERROR send START first'])
  const everyPoint = Array.from({ length: 25 }, (_, cell) => `${cell % 5},${Math.floor(cell / 5)}`)
  expect(answers(['START 5', ...board(everyPoint, 2)])).toEqual(['OK', 'ERROR the board is full'])
  expect(answers(['DANCE'])).toEqual(['UNKNOWN command DANCE'])
})

test.each([
  ['INFO timeout_turn 100', 70],
  ['INFO time_left 1000', 70],
  ['INFO timeout_turn 0', 12],
])('after %s it answers within %i ms, on a clock that gains one at each reading', (info, limit) => {
  function elapsed(lines) {
    let ms = 0
    expect(answers(['START 15', ...lines, ...board(['7,7', '8,9'], 2)], () => ms++)).toEqual(['OK', MOVE])
    return ms
  }
  expect(elapsed([])).toBeGreaterThan(100)
  expect(elapsed([info])).toBeLessThan(limit)
})

test('the command answers each line at once, and exits at END with its input still open', async () => {
  const engine = spawn(process.execPath, ['scripts/run.mjs', 'src/cli/gomocup/main.ts'])
  onTestFinished(() => void engine.kill())
  const output = createInterface({ input: engine.stdout })[Symbol.asyncIterator]()
  async function ask(line) {
    engine.stdin.write(`${line}\r\n`)
    return (await output.next()).value
  }
  expect(await ask('ABOUT')).toMatch(/^name="Tandem", version="\d/)
  expect(await ask('START 20')).toBe('OK')
  expect(await ask('INFO timeout_turn 1000\r\nTURN 10,10')).toEqual(MOVE)
  const exit = once(engine, 'exit')
  expect(await ask('END')).toBeUndefined()
  expect(await exit).toEqual([0, null])
})
