import { pathToFileURL } from 'node:url'
import { buildAppAndCommand } from './builds.mjs'
import { COMMAND } from './paths.mjs'
import { installMissingPackages } from './tools.mjs'

installMissingPackages()
console.log('Building…')
buildAppAndCommand()

// The server runs in this process, so that a signal sent to npm reaches it and leaves no orphan.
process.argv.splice(2, 0, 'serve')
await import(pathToFileURL(COMMAND).href)
