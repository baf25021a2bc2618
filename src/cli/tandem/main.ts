#!/usr/bin/env node
import { join } from 'node:path'
import { messageOf } from '../../server/errors.ts'
import { runCommand } from './command.ts'
import { Terminal } from './terminal.ts'

const terminal = new Terminal(process)
// Not `once`: npm passes on a Ctrl+C that this process has had already.
process.on('SIGINT', terminal.stop).on('SIGTERM', terminal.stop)
// The library's warnings may quote a peer, and their stacks are of no use here.
console.warn = (...parts: unknown[]) =>
  terminal.note(
    parts
      .map(messageOf)
      .join(' ')
      .replace(/^Tandem: /, ''),
  )

const exitCode = await runCommand(process.argv.slice(2), {
  // The build puts this file in a folder beside the app's.
  appDir: join(import.meta.dirname, '..', 'app'),
  env: process.env,
  terminal,
})
await terminal.flushed()
// A command that has given up on a server must not be kept alive by it.
process.exit(exitCode)
