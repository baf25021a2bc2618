import { createInterface } from 'node:readline'
import { GomocupSession } from './session.ts'

const session = new GomocupSession(() => performance.now())

for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  const answer = session.receive(line)
  if (session.ended) break
  // The search blocks the thread, so an answer must have left before the next line is taken up.
  if (answer !== null) await new Promise((written) => process.stdout.write(`${answer}\n`, written))
}
process.stdin.destroy()
