/** Opens a database at whatever version it has, and calls `create` if it is new. */
export async function openDatabase(name: string, create: (db: IDBDatabase) => void): Promise<IDBDatabase> {
  const request = indexedDB.open(name)
  request.addEventListener('upgradeneeded', () => create(request.result))
  return resultOf(request)
}

export function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.addEventListener('success', () => resolve(request.result))
    request.addEventListener('error', () => reject(request.error ?? new Error('The request failed')))
  })
}

/** Makes the requests of `write` all or nothing, and resolves with its result once they are committed. */
export function commit<Result>(transaction: IDBTransaction, write: () => Result): Promise<Result> {
  return new Promise((resolve, reject) => {
    transaction.addEventListener('abort', () =>
      reject(transaction.error ?? new Error('The write was aborted')),
    )
    try {
      const result = write()
      transaction.addEventListener('complete', () => resolve(result))
      // Left to itself, a transaction commits only after its results reach the page, which a reload prevents.
      transaction.commit()
    } catch (error) {
      reject(error)
      transaction.abort()
    }
  })
}

/**
 * Changes a value in a database of one table, and returns the result. It reads and writes in one
 * transaction, so of two racing tabs the second finds what the first wrote.
 */
export async function updateValue<Value>(
  { database, table, key }: Readonly<Record<'database' | 'table' | 'key', string>>,
  change: (stored: unknown) => Value,
  onAnswer?: () => void,
): Promise<Value> {
  const db = await openDatabase(database, (created) => created.createObjectStore(table))
  onAnswer?.()
  try {
    const transaction = db.transaction(table, 'readwrite', { durability: 'strict' })
    const values = transaction.objectStore(table)
    const stored = await resultOf<unknown>(values.get(key))
    const value = change(stored)
    if (value !== stored) await commit(transaction, () => values.put(value, key))
    return value
  } finally {
    db.close()
  }
}
