// Runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { ROOT } from './paths.mjs'

/**
 * Runs a program in the checkout. If it fails, so does this script.
 * @param {string[]} commandLine
 * @param {NodeJS.ProcessEnv} [env] Added to our own environment.
 */
export function run([program = '', ...args], env = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  })
  if (error) fail(`Cannot run ${program}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 1)
}

/**
 * The command line for a tool of ours. It goes through npm's own script, which needs no shell on Windows.
 * @param {string} name
 * @param {string[]} args
 */
export function tool(name, ...args) {
  return npm('exec', '--no', '--', name, ...args)
}

/**
 * The path of the first of these programs that is installed.
 * @param {string[]} names
 */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
}

/** Installs the lock file's packages, unless they are all there. */
export function installMissingPackages() {
  /** @type {{ packages: Record<string, { version: string, optional?: boolean }> }} */
  const { packages } = readJson('package-lock.json')
  const isComplete = Object.entries(packages).every(([folder, { version, optional }]) => {
    const manifest = join(folder, 'package.json')
    if (folder === '' || optional) return true
    return existsSync(join(ROOT, manifest)) && readJson(manifest).version === version
  })
  if (isComplete) return

  console.log('Installing packages…')
  // No dependency needs its install script, and our own `prepare` would build everything once too often.
  run(npm('install', '--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'))
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message)
  process.exit(1)
}

/** @param {string[]} args */
export function npm(...args) {
  const script = process.env.npm_execpath ?? fail('Run this through npm, as in "npm start" or "npm test".')
  return [process.execPath, script, ...args]
}

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), 'utf8'))
}
