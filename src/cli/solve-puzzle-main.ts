import { solvePuzzle } from './solve-puzzle.ts'

process.exitCode = await solvePuzzle(process.argv.slice(2), {
  input: process.stdin,
  print: console.log,
  complain: console.error,
})
