import { deletionRow, valueOf, valueRow } from './document/row.ts'
import { StoreError } from './errors.ts'
import { checkKey } from './limits.ts'
import type { Key, KeyValues, Transaction } from './types.ts'

/** Runs `write` against a draft and returns its rows by key. Nothing is changed, so a throw needs no undoing. */
export function draftRows<Schema>(
  write: (transaction: Transaction<Schema>) => unknown,
  read: KeyValues<Schema>['get'],
): Map<string, Uint8Array> {
  const rows = new Map<string, Uint8Array>()
  let ended = false

  function draft(key: string, row: Uint8Array): void {
    if (ended) throw new StoreError('TRANSACTION_ENDED', 'A transaction ends when its callback returns')
    checkKey(key)
    rows.set(key, row)
  }

  try {
    const result = write({
      get<K extends Key<Schema>>(key: K): Schema[K] | undefined {
        const row = rows.get(key)
        return row ? (valueOf(row) as Schema[K] | undefined) : read(key)
      },
      put: (key, value) => draft(key, valueRow(value)),
      delete: (key) => draft(key, deletionRow()),
    })
    if (isThenable(result)) {
      // The rest of the callback will fail too, and the caller is already told why.
      result.then(undefined, () => {})
      throw new StoreError('ASYNC_TRANSACTION', 'The callback of a transaction must not be async')
    }
    return rows
  } finally {
    ended = true
  }
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === 'object' && value !== null && 'then' in value && typeof value.then === 'function'
}
