import { record, text, textList } from './arguments.ts'
import { asyncMethod } from './async-method.ts'
import { MAX_BACKUPS, type BackupName } from './backups.ts'
import { compareText } from './comparisons.ts'
import { STATUS } from './constants.ts'
import { BusinessError, CODE, failure, invalid } from './errors.ts'
import type { OpenStore } from './open-store.ts'
import type { Writes } from './rows.ts'
import { conform } from './schema-values.ts'
import type { Payload, SingleKVStore, Statuses } from './types.ts'

const RESERVED_NAME = 'autoBackup'

type BackupMethods = Pick<
  SingleKVStore,
  'backup' | 'restore' | 'deleteBackup' | 'backupEx' | 'restoreEx' | 'deleteBackupEx'
>

export function backupMethods(store: OpenStore): BackupMethods {
  const { rows, rules, backups, queue, options } = store
  /** On a device store, peers' rows are not ours to restore. */
  const ownPrefix = rows.storedKey('')
  const capacity = options.backup ? MAX_BACKUPS - 1 : MAX_BACKUPS
  const queued = <Result>(work: () => Promise<Result>) => store.whileOpen(() => queue.run(work))

  function backup(wanted: BackupName): () => Promise<void> {
    if (wanted.name === '' || wanted.name === RESERVED_NAME) {
      throw invalid(`a backup's name must be neither empty nor ${RESERVED_NAME}`)
    }
    return store.whileOpen(() => {
      const own = Array.from(
        rows.snapshot(ownPrefix),
        ([key, payload]) => [key.slice(ownPrefix.length), payload] as const,
      )
      return queue.run(() => backups.save(wanted, new Map(own), capacity))
    })
  }

  const restore = (wanted: BackupName) =>
    queued(async () => {
      const saved = await backups.load(wanted)
      store.checkOpen()
      if (!saved) throw unknown(wanted)
      if (store.transaction) throw failure('A backup cannot be restored during a transaction')
      const present = rows.snapshot(ownPrefix)
      const writes: Writes = new Map(Array.from(present.keys(), (storedKey) => [storedKey, undefined]))
      for (const [key, payload] of saved) {
        const storedKey = rows.storedKey(key)
        if (same(payload, present.get(storedKey))) writes.delete(storedKey)
        else writes.set(storedKey, rules ? conform(payload, rules) : payload)
      }
      await rows.write(writes)
    })

  return {
    backup: asyncMethod((name) => backup(plain(name))),
    restore: asyncMethod((name) => restore(plain(name))),
    deleteBackup: asyncMethod((argument) => {
      const names = [...new Set(textList(argument, 'the names'))].sort(compareText)
      return queued(async () => {
        const statuses: Statuses = []
        for (const name of names) {
          statuses.push([name, (await backups.delete(plain(name))) ? STATUS.success : STATUS.notFound])
        }
        return statuses
      })
    }),
    backupEx: exMethod(backup),
    restoreEx: exMethod(restore),
    deleteBackupEx: exMethod((wanted) =>
      queued(async () => {
        if (!(await backups.delete(wanted))) throw unknown(wanted)
      }),
    ),
  }
}

const plain = (name: unknown): BackupName => ({ folder: '', name: text(name, "a backup's name") })

const unknown = ({ name }: BackupName): Error => invalid(`there is no backup named "${name}"`)

function same(a: Payload, b: Payload | undefined): boolean {
  if (!(a instanceof Uint8Array && b instanceof Uint8Array)) return Object.is(a, b)
  return a.length === b.length && a.every((byte, at) => byte === b[at])
}

/** The methods of API 24 take `{ fileName, filePath }`, and have a code of their own in place of 401. */
function exMethod(prepare: (wanted: BackupName) => () => Promise<void>): SingleKVStore['backupEx'] {
  function recode(error: unknown): never {
    if (!(error instanceof BusinessError && error.code === CODE.invalid)) throw error
    throw new BusinessError(CODE.invalidEx, error.message)
  }
  return asyncMethod((config) => {
    try {
      const { fileName, filePath } = record(config, 'the backup config')
      const name = text(fileName, 'fileName')
      if (name.includes('/')) throw invalid('fileName must not contain /')
      const work = prepare({ folder: text(filePath ?? '', 'filePath'), name })
      return () => work().catch(recode)
    } catch (error) {
      return recode(error)
    }
  })
}
