// What a user does in a shell, in folders outside the checkout.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readFileSync, symlinkSync } from 'node:fs'
import { join, relative } from 'node:path'
import { ROOT } from '../../scripts/paths.mjs'

/** Without what npm and Vitest set for this run, such as a PATH that leads to our own packages. */
const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(NODE_ENV|NODE_PATH|TANDEM_BUILD|GIT_(DIR|INDEX_FILE|WORK_TREE))$/.test(name),
    ),
  ),
  PATH: process.env.PATH?.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
}

/** Resolves to the standard output. A failure carries both outputs, since tsc reports on the first. */
export function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env: USER_ENV }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    )
  })
}

/** Makes a repository of the files as they are now, committed or not, with nothing built. */
export async function copyCheckout(folder: string): Promise<void> {
  const leftOut = ['.git', ...readFileSync(join(ROOT, '.gitignore'), 'utf8').split('\n').filter(Boolean)]
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !leftOut.includes(relative(ROOT, path)) })
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false']
  await run(folder, 'git', 'init')
  await run(folder, 'git', 'add', '.')
  await run(folder, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-qm', 'Copy')
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'))
}

/** Runs a command that serves, on a free port of this computer, for as long as `visit` takes. */
export async function whileServing(
  cwd: string,
  [program = '', ...args]: string[],
  visit: (origin: string) => Promise<void>,
): Promise<void> {
  // In a process group of its own, so that the signal reaches the server behind npm's shell as Ctrl+C would.
  const child = spawn(program, [...args, '--port', '0', '--host', '127.0.0.1'], {
    cwd,
    env: USER_ENV,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  try {
    let banner = ''
    for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
      banner += String(chunk)
      if (banner.includes('Ctrl+C')) break
    }
    const origin = /http:\/\/\S+/.exec(banner)?.[0]
    if (!origin) throw new Error(`The server printed no address:\n${banner}`)
    await visit(origin)
  } finally {
    if (child.pid && child.exitCode === null) process.kill(-child.pid, 'SIGINT')
    await exited
  }
}
