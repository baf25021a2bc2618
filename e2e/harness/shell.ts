import { type ChildProcess, spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { COMMAND } from '../../scripts/paths.mjs'

/** Runs the built `tandem` in a folder of its own, which also stands in for the user's home. */
export class Shell {
  readonly folder = mkdtempSync(join(tmpdir(), 'tandem-shell-'))
  readonly #children: { child: ChildProcess; closed: Promise<unknown> }[] = []

  start(args: readonly string[], input: string | Uint8Array = '') {
    const { folder } = this
    const env = { ...process.env, HOME: folder, XDG_DATA_HOME: folder, LOCALAPPDATA: folder, TANDEM_DIR: '' }
    const child = spawn(process.execPath, [COMMAND, ...args], { cwd: folder, env })
    const closed = once(child, 'close')
    this.#children.push({ child, closed })
    child.stdin.on('error', () => {}).end(input)

    const chunks: Record<'stdout' | 'stderr', Buffer[]> = { stdout: [], stderr: [] }
    const output = new EventEmitter()
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].on('data', (chunk: Buffer) => chunks[name].push(chunk) && output.emit('data'))
    }
    const text = (name: keyof typeof chunks): string => String(Buffer.concat(chunks[name]))
    const ended = closed.then(([code]) => ({
      code,
      stdout: text('stdout'),
      stderr: text('stderr'),
      bytes: Buffer.concat(chunks.stdout),
    }))

    /** Waits for the pattern, and fails if the command ends without it. */
    async function prints(pattern: RegExp, name: keyof typeof chunks = 'stdout'): Promise<string> {
      for (let isOver = false; ;) {
        const match = pattern.exec(text(name))
        if (match) return match[0]
        if (isOver) throw new Error(`tandem ${args.join(' ')} never printed ${pattern}:\n${text('stderr')}`)
        isOver = await Promise.race([once(output, 'data').then(() => false), closed.then(() => true)])
      }
    }
    return { child, ended, prints }
  }

  /** The standard output of a command that must succeed, on the device of that name. */
  async run(device: string, ...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.attempt(device, ...args)
    if (code !== 0) throw new Error(`tandem ${args.join(' ')} ended with ${code}:\n${stderr}`)
    return stdout
  }

  attempt(device: string, ...args: string[]) {
    return this.start([...args, '--dir', device]).ended
  }

  async serve(...flags: string[]) {
    const server = this.start(['serve', '--host', '127.0.0.1', '--port', '0', ...flags])
    return { ...server, origin: await server.prints(/http:\S+(?=\n)/) }
  }

  /** Makes a group of these devices. */
  async group(origin: string, first: string, ...others: string[]): Promise<void> {
    await this.run(first, 'init', '--server', origin, '--name', first)
    await Promise.all(others.map((other) => this.add(origin, first, other)))
  }

  async add(origin: string, inviter: string, joiner: string): Promise<void> {
    const invite = this.start(['invite', '--json', '--dir', inviter])
    const { token } = JSON.parse(await invite.prints(/.*\n/))
    await this.run(joiner, 'join', token, '--server', origin, '--name', joiner)
    const { code, stderr } = await invite.ended
    if (code !== 0) throw new Error(stderr)
  }

  async close(): Promise<void> {
    for (const { child } of this.#children) child.kill('SIGKILL')
    await Promise.all(this.#children.map(({ closed }) => closed))
    rmSync(this.folder, { recursive: true, force: true })
  }
}
