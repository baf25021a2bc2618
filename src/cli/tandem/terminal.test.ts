import { afterEach, expect, test, vi } from 'vitest'
import { printValue } from './stores.ts'
import { fakeTerminal } from './testing/terminal.ts'

const HOSTILE = 'a\x1b]0;title\x07\x9b2J\r\x7f\u202eb'
const SHOWN = String.raw`a\u001b]0;title\u0007\u009b2J\u000d\u007f\u202eb`

afterEach(() => vi.useRealTimers())

test('lines and notes carry no escape code, and no line end of their own', () => {
  const { terminal, stdout, stderr } = fakeTerminal()
  terminal.print(HOSTILE, 'two\nlines', '牛奶 👩‍👧')
  terminal.note(`${HOSTILE}\n`)
  expect(stdout()).toBe(`${SHOWN}\ttwo\\nlines\t牛奶 👩‍👧\n`)
  expect(stderr()).toBe(`tandem: ${SHOWN}\\n\n`)
})

test('JSON carries none either, and keeps its meaning', () => {
  const { terminal, stdout } = fakeTerminal()
  terminal.printJson({ [HOSTILE]: `\\${HOSTILE}` })
  expect(stdout()).toMatch(/^[ -~]+\n$/)
  expect(JSON.parse(stdout())).toEqual({ [HOSTILE]: `\\${HOSTILE}` })
})

test.each([
  [HOSTILE, 'screen', `${SHOWN}\n`],
  [HOSTILE, 'pipe', HOSTILE],
  ['one\r\n\ttwo\n', 'screen', 'one\n\ttwo\n'],
  ['2', 'json', '"2"\n'],
  [{ a: [null] }, 'pipe', '{"a":[null]}\n'],
  [Uint8Array.of(27, 99), 'screen', '(2 bytes) Send the output to a file or a pipe to get them.\n'],
  [Uint8Array.of(27, 99), 'pipe', '\x1bc'],
  [Uint8Array.of(27, 99), 'json', '{"base64":"G2M="}\n'],
])('the value %j is printed for a %s as %j', (value, where, printed) => {
  const { terminal, stdout } = fakeTerminal({ isTTY: where === 'screen' })
  printValue(terminal, value, { json: where === 'json' })
  expect(stdout()).toBe(printed)
})

test.each([
  [true, '\r\x1b[KTransferring: 1.0 of 4.2 MB\r\x1b[Ktandem: Done\n'],
  [false, 'tandem: Done\n'],
])('progress shows only on a screen (%s), and makes way for a message', (isTTY, printed) => {
  const { terminal, stderr } = fakeTerminal({ isTTY })
  terminal.progress({ done: 1e6, total: 4_194_303 })
  terminal.note('Done')
  expect(stderr()).toBe(printed)
})

test('a wait for input is explained, and can be stopped', async () => {
  vi.useFakeTimers()
  const { terminal, stderr } = fakeTerminal()
  const reading = terminal.read('-', 10)
  await vi.advanceTimersByTimeAsync(3000)
  expect(stderr()).toContain('Reading standard input')
  terminal.stop()
  await expect(reading).rejects.toMatchObject({ exitCode: 130 })
})

test('input that never ends is refused at the limit', async () => {
  const { terminal, streams } = fakeTerminal()
  streams.stdin.write('eleven byte')
  await expect(terminal.read('-', 10)).rejects.toThrow('more than 10 bytes')
})
