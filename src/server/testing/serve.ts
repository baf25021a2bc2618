// A server with a mailbox as a process of its own, for tests that kill it: `node serve.js FOLDER`. It prints its origin.
import { startServer } from '../server.ts'

const mailbox = process.argv[2]!
const server = await startServer({ port: 0, host: '127.0.0.1', appDir: `${mailbox}/no-app`, mailbox })
console.log(server.localOrigin.replace('localhost', '127.0.0.1'))
// The test's end, however it comes, closes this pipe.
process.stdin.resume().on('end', () => process.exit())
