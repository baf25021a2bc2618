import { integer, noArguments } from '../arguments.ts'
import { BusinessError, CODE } from '../errors.ts'
import { entryOf } from './payload.ts'
import type { Row } from './rows.ts'
import type { KVStoreResultSet } from './types.ts'

const MAX_OPEN = 8

const allResultSets = new WeakSet<object>()

export const isResultSet = (value: object): boolean => allResultSets.has(value)

/** The open result sets of one store. */
export class ResultSets {
  readonly #snapshots = new Map<object, readonly Row[]>()

  get anyOpen(): boolean {
    return this.#snapshots.size > 0
  }

  open(rows: readonly Row[]): KVStoreResultSet {
    if (this.#snapshots.size === MAX_OPEN) {
      throw new BusinessError(CODE.overLimit, `A store may have at most ${MAX_OPEN} result sets open`)
    }
    const resultSet = cursorOver(() => {
      const snapshot = this.#snapshots.get(resultSet)
      if (!snapshot) throw new BusinessError(CODE.closed, 'The result set is closed')
      return snapshot
    })
    this.#snapshots.set(resultSet, rows)
    allResultSets.add(resultSet)
    return resultSet
  }

  close(resultSet: object): void {
    this.#snapshots.delete(resultSet)
  }

  closeAll(): void {
    this.#snapshots.clear()
  }
}

function cursorOver(snapshot: () => readonly Row[]): KVStoreResultSet {
  let position = -1

  function moveTo(target: number): boolean {
    const count = snapshot().length
    position = Math.max(-1, Math.min(target, count))
    return position >= 0 && position < count
  }

  const withoutArguments =
    <Result>(read: (rows: readonly Row[]) => Result) =>
    (...args: unknown[]): Result => {
      noArguments(args)
      return read(snapshot())
    }

  return {
    getCount: withoutArguments((rows) => rows.length),
    getPosition: withoutArguments(() => position),
    getEntry: withoutArguments((rows) => {
      const row = rows[position]
      return row && entryOf(row)
    }),
    moveToFirst: withoutArguments(() => moveTo(0)),
    moveToLast: withoutArguments((rows) => moveTo(rows.length - 1)),
    moveToNext: withoutArguments(() => moveTo(position + 1)),
    moveToPrevious: withoutArguments(() => moveTo(position - 1)),
    move: (offset) => moveTo(position + integer(offset, 'the offset')),
    moveToPosition: (target) => moveTo(integer(target, 'the position')),
    isFirst: withoutArguments((rows) => rows.length > 0 && position === 0),
    isLast: withoutArguments((rows) => rows.length > 0 && position === rows.length - 1),
    isBeforeFirst: withoutArguments((rows) => rows.length === 0 || position < 0),
    isAfterLast: withoutArguments((rows) => rows.length === 0 || position === rows.length),
  }
}
