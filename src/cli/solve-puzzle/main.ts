import { solvePuzzle } from './command.ts'

process.exitCode = await solvePuzzle(process.argv.slice(2), {
  input: process.stdin,
  print: console.log,
  printError: console.error,
})
