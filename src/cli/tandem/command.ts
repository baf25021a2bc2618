/** The command line of `tandem`. Each command's code is loaded when it runs: a server needs no SQLite, and `get` no Redis. */
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import envPaths from 'env-paths'
import { version } from '../../../package.json'
import { messageOf } from '../../server/errors.ts'
import type { ServeFlags } from './serve.ts'
import type { Flags } from './session.ts'
import { EXIT, Failure, type Terminal } from './terminal.ts'

export interface CommandContext {
  readonly appDir: string
  readonly env: NodeJS.ProcessEnv
  readonly terminal: Terminal
}

const EXAMPLES = `
Examples:
  tandem serve --mailbox mail
  tandem init --server http://localhost:8080
  tandem put shopping milk 2
  tandem get shopping milk`

const SERVE_ENVIRONMENT = `
Environment:
  TANDEM_TURN_SECRET     coturn's static-auth-secret; --turn needs it
  TANDEM_REDIS_PASSWORD  The password for --redis
  TANDEM_ADDRESS_HEADER  Behind a proxy, the header that names the client, such as X-Forwarded-For`

const MAX_TIMEOUT_SECONDS = 86_400

/** Runs `tandem` to its end and returns the exit code: 0 or one of `EXIT`. */
export async function runCommand(args: string[], context: CommandContext): Promise<number> {
  const { terminal } = context
  const program = new Command('tandem')
    .description('A key-value store that keeps itself in step between devices, and its server.')
    .version(version)
    .addHelpText('after', EXAMPLES)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.write(text),
      writeErr: (text) => terminal.writeError(text),
      outputError: (text, write) =>
        write(text.replace(/^error: (.)/, (_, first: string) => `tandem: ${first.toUpperCase()}`)),
    })
  addServe(program, context)
  addShell(program, context)
  for (const command of [program, ...program.commands]) command.showHelpAfterError()

  try {
    if (args.length === 0) program.error('tandem: Name a command.')
    await program.parseAsync(inOrder(args, program), { from: 'user' })
    await terminal.flushed()
    if (terminal.outputError) throw new Failure(`Cannot write the output: ${terminal.outputError.message}`)
    return 0
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage
    terminal.note(messageOf(error))
    return error instanceof Failure ? error.exitCode : EXIT.failed
  }
}

/** Lets options come before the command's name, and a token or a device's id start with a dash. */
function inOrder(args: string[], program: Command): string[] {
  const options = program.commands.flatMap((command) => command.options)
  const isValue = (at: number): boolean =>
    options.some(({ long, required }) => required && long === args[at - 1])
  const nameAt = args.findIndex((arg, at) => !arg.startsWith('-') && !isValue(at))
  const name = args[nameAt]
  if (name === undefined) return args
  const takesId = ['join', 'remove'].includes(name) && !args.includes('--')
  const ids = args.filter((arg, at) => takesId && /^-[\w-]{11,}$/.test(arg) && !isValue(at))
  const others = args.filter((arg, at) => at !== nameAt && !ids.includes(arg))
  return [name, ...others, ...(ids.length > 0 ? ['--', ...ids] : [])]
}

function addServe(program: Command, context: CommandContext): void {
  const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]
  program
    .command('serve')
    .description('Serve the Tandem app and its signalling server on one port')
    .option('--port <number>', 'The port to listen on; 0 takes any free one', '8080')
    .option('--host <address>', 'The address to listen on; 127.0.0.1 keeps other devices out', '0.0.0.0')
    .option(
      '--mailbox <folder>',
      'Keep sealed writes for devices that are away; "redis" keeps them in --redis',
    )
    .option('--static <folder>', "Serve this folder in place of Tandem's app")
    .option('--cert <file>', 'Serve https with this PEM certificate chain')
    .option('--key <file>', "The certificate's PEM private key")
    .option('--redis <url>', 'Act as one with other instances, through this Redis or Valkey')
    .option('--stun <url>', 'A STUN server for devices to use; may be repeated', repeated)
    .option('--turn <url>', 'A coturn server for devices to use; may be repeated', repeated)
    .addHelpText('after', SERVE_ENVIRONMENT)
    .action(async (flags: ServeFlags) => (await import('./serve.ts')).serve(context.terminal, flags, context))
}

type Action = (terminal: Terminal, flags: never, ...args: never[]) => Promise<void>

function addShell(program: Command, { terminal, env }: CommandContext): void {
  const defaultDir = env.TANDEM_DIR || envPaths('tandem', { suffix: '' }).data
  function add(usage: string, description: string, load: () => Promise<Action>, seconds = 10): Command {
    const command = program
      .command(usage)
      .description(description)
      .option('--dir <folder>', "This device's folder; TANDEM_DIR sets it too", notEmpty, defaultDir)
      .option('--json', 'Print JSON')
      .option('--timeout <seconds>', 'Give up after so long without progress', readSeconds, seconds)
    return command.action(async () =>
      (await load())(terminal, command.opts<Flags>() as never, ...(command.processedArgs as never[])),
    )
  }
  const members = () => import('./members.ts')
  const stores = () => import('./stores.ts')
  const follow = () => import('./follow.ts')
  const server = (): Option => new Option('--server <url>', 'The address that "tandem serve" printed')
  const name = (): Option =>
    new Option('--name <name>', "What the others see (default: this computer's name)")
  const offline = (): Option => new Option('--offline', "Use this device's copy, and ask nobody")

  add('init', 'Start a group, with this folder as its first device', async () => (await members()).init)
    .addOption(server().makeOptionMandatory())
    .addOption(name())
    .option('--keep-group', "Keep the folder's group, and change only its server or name")
  add(
    'invite',
    'Print a single-use token, and wait for a device to join with it',
    async () => (await members()).invite,
    3600,
  )
  add(
    'join <token...>',
    "Join a group by a token, an app's link or a typed code",
    async () => (await members()).join,
    120,
  )
    .addOption(server())
    .addOption(name())
  add(
    'put <store> <key> [value]',
    'Write text, or standard input, and wait until it is delivered. With --json, write JSON',
    async () => (await stores()).put,
  ).option('--file <file>', "Write the file's bytes")
  add('get <store> <key>', 'Print a value', async () => (await stores()).get).addOption(offline())
  add(
    'delete <store> <key>',
    'Delete a key, and wait until that is delivered',
    async () => (await stores()).deleteKey,
  )
  add(
    'ls [store] [prefix]',
    "List the stores, or a store's keys",
    async () => (await stores()).list,
  ).addOption(offline())
  add(
    'watch [store] [prefix]',
    'Print changes as they come, until stopped',
    async () => (await follow()).watch,
  )
  add(
    'export [store]',
    'Print every store, or one, as JSON',
    async () => (await stores()).exportStores,
  ).addOption(offline())
  add(
    'import [file]',
    'Write the entries of an export, from a file or standard input',
    async () => (await stores()).importStores,
  ).option('--store <name>', 'Write them to this store. The file may then be any JSON object')
  add('members', "List the group's other devices", async () => (await members()).list).addOption(offline())
  add(
    'remove <device>',
    'Shut a device out of the group, by its id or name',
    async () => (await members()).remove,
  )
  add(
    'keep',
    'Hold every store of the group, also those made later, until stopped',
    async () => (await follow()).keep,
  )
}

/** An unset shell variable does not mean the working folder. */
function notEmpty(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must not be empty.')
  return text
}

function readSeconds(text: string): number {
  const seconds = Number(text.replace(/s$/, ''))
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds
  throw new InvalidArgumentError(
    `It must be a number of seconds, above 0 and at most ${MAX_TIMEOUT_SECONDS}.`,
  )
}
