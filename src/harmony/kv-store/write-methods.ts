import { list, noArguments, nonEmptyText, number, record, text, textList } from '../arguments.ts'
import { asyncMethod } from '../async-method.ts'
import { Constants } from '../constants.ts'
import { BusinessError, CODE, failure, invalid } from '../errors.ts'
import { applySchema } from '../query/schema-values.ts'
import type { OpenStore, PendingWrites } from './open-store.ts'
import { copyOf, readPayload, sizeOf } from './payload.ts'
import { storedKeyFor } from './rows.ts'
import type { Payload, SingleKVStore } from './types.ts'

const MAX_BATCH_BYTES = 512 * 1024 * 1024

/** An edit without a payload deletes the key. */
type Edit = readonly [key: string, payload?: Payload]

type WriteMethods = Pick<
  SingleKVStore,
  | 'put'
  | 'putBatch'
  | 'delete'
  | 'deleteBatch'
  | 'removeDeviceData'
  | 'startTransaction'
  | 'commit'
  | 'rollback'
>

export function writeMethods(store: OpenStore): WriteMethods {
  const editing = (edits: readonly Edit[]) => store.whileOpen(() => apply(store, edits))
  const withoutArguments = (work: () => void | Promise<void>) =>
    asyncMethod((...args) =>
      store.whileOpen(() => {
        noArguments(args)
        return work()
      }),
    )

  function endTransaction(): PendingWrites {
    const { transaction } = store
    if (!transaction) throw failure('No transaction was started')
    store.transaction = undefined
    return transaction
  }

  return {
    put: asyncMethod((key, value) => editing([[text(key, 'the key'), readPayload(value)]])),
    putBatch: asyncMethod((entries) => editing(readEntries(entries))),
    delete: asyncMethod((key) => {
      refusePredicates(key)
      return editing([[text(key, 'the key')]])
    }),
    deleteBatch: asyncMethod((keys) => editing(textList(keys, 'the keys').map((key) => [key]))),
    removeDeviceData: asyncMethod((deviceId) => {
      const id = nonEmptyText(deviceId, 'deviceId')
      return store.whileOpen(() => removeDeviceData(store, id))
    }),
    startTransaction: withoutArguments(() => {
      if (store.transaction) throw failure('A transaction is already open on this store')
      store.transaction = { writes: new Map(), bytes: 0 }
    }),
    commit: withoutArguments(() => store.rows.write(endTransaction().writes)),
    rollback: withoutArguments(() => void endTransaction()),
  }
}

/** Recognises DataSharePredicates by its methods, because its class is not part of this package. */
export function refusePredicates(argument: unknown): void {
  if (
    typeof argument === 'object' &&
    argument !== null &&
    'equalTo' in argument &&
    !('getSqlLike' in argument)
  ) {
    throw new BusinessError(CODE.systemOnly, 'Only system apps may use DataSharePredicates')
  }
}

function readEntries(entries: unknown): Edit[] {
  return list(entries, 'the entries').map((item) => {
    const entry = record(item, 'each entry')
    if (isValuesBucket(entry)) {
      const reason = "Only system apps may put ValuesBucket objects. An entry's value is { type, value }"
      throw new BusinessError(CODE.systemOnly, reason)
    }
    const { type, value } = record(entry.value, "an entry's value")
    number(type, "a value's type")
    return [text(entry.key, "an entry's key"), readPayload(value)]
  })
}

/** A bucket maps columns to bare values, and its columns may well be named `key` and `value`. */
function isValuesBucket(entry: Record<string, unknown>): boolean {
  const { value } = entry
  const isBare = typeof value !== 'object' || value === null || value instanceof Uint8Array
  return isBare && Object.keys(entry).length > 0
}

/** Checks every edit before it makes any. */
function apply({ rows, rules, transaction }: OpenStore, edits: readonly Edit[]): Promise<void> | undefined {
  let bytes = transaction?.bytes ?? 0
  const checked = edits.map(([key, written]) => {
    const storedKey = storedKeyFor(rows, key)
    const payload = written !== undefined && rules ? applySchema(written, rules) : written
    const size = payload === undefined ? 0 : sizeOf(payload)
    if (size > Constants.MAX_VALUE_LENGTH)
      throw invalid(`a value may take at most ${Constants.MAX_VALUE_LENGTH} bytes`)
    bytes += sizeOf(key) + size
    if (bytes > MAX_BATCH_BYTES) throw failure('A batch or a transaction may take at most 512 MB')
    return [storedKey, payload] as const
  })
  if (!transaction) return rows.write(new Map(checked))
  for (const [storedKey, payload] of checked) transaction.writes.set(storedKey, payload && copyOf(payload))
  transaction.bytes = bytes
  return undefined
}

function removeDeviceData({ rows, group }: OpenStore, deviceId: string): Promise<void> {
  const storedKeys = deviceId === group.deviceId ? [] : rows.keysWrittenBy(deviceId)
  if (storedKeys.length === 0 && !group.peers().some(({ id }) => id === deviceId)) {
    throw failure(`No other device has the id ${deviceId}`)
  }
  return rows.hide(storedKeys)
}
