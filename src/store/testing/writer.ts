// A process for the tests of fileStorage: `writer.js FOLDER NAME COUNT`. Prints its device id, then each key once stored.
import { writeSync } from 'node:fs'
import { openReplica } from '../../testing/replicas.ts'
import { fileStorage } from '../storage/file.ts'

const [folder = '', name, count] = process.argv.slice(2)
const storage = fileStorage(folder)
writeSync(1, `${await storage.deviceId()}\n`)
const store = await openReplica({ storage, now: Date.now })
for (let at = 0; at < Number(count); at++) {
  // So that folds, purges and changes of generation race with the other processes, and with the kill.
  if (at % 25 === 24) store.startGeneration()
  await store.transact((transaction) => {
    transaction.put(`${name}/${at}`, at)
    if (at % 2 === 0) transaction.put('ballast', new Uint8Array(20_000))
    else transaction.delete('ballast')
  })
  writeSync(1, `${name}/${at}\n`)
}
await store.close()
