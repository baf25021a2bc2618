#!/usr/bin/env node
import { join } from 'node:path'
import { runCommand } from './command.ts'

process.exitCode = await runCommand(process.argv.slice(2), {
  // The build puts this file in a folder beside the app's.
  appDir: join(import.meta.dirname, '..', 'app'),
  env: process.env,
  output: console,
  stopRequested: new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve)),
})
