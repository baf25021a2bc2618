import { PassThrough, Writable } from 'node:stream'
import { runCommand } from '../command.ts'
import { Terminal } from '../terminal.ts'

interface Setup {
  readonly isTTY?: boolean
  /** Without it, standard input stays open. */
  readonly input?: string | Uint8Array
  readonly env?: NodeJS.ProcessEnv
  readonly appDir?: string
}

/** A terminal that records what it is sent. */
export function fakeTerminal({ isTTY = false, input }: Setup = {}) {
  const record = (chunks: Buffer[]) =>
    Object.assign(new Writable({ write: (chunk: Buffer, _, done) => (chunks.push(chunk), done()) }), {
      isTTY,
    })
  const [out, err]: [Buffer[], Buffer[]] = [[], []]
  const streams = { stdin: new PassThrough(), stdout: record(out), stderr: record(err) }
  if (input !== undefined) streams.stdin.end(input)
  return {
    terminal: new Terminal(streams),
    streams,
    stdout: () => String(Buffer.concat(out)),
    stderr: () => String(Buffer.concat(err)),
  }
}

/** Runs `tandem` in this process. */
export function startCommand(args: string[], setup: Setup = {}) {
  const fake = fakeTerminal(setup)
  const { env = {}, appDir = '' } = setup
  return { ...fake, exitCode: runCommand(args, { appDir, env, terminal: fake.terminal }) }
}
