import { integer, none } from '../arguments.ts'
import { BusinessError, CODE } from '../errors.ts'
import { entryOf } from './payload.ts'
import type { Row } from './rows.ts'
import type { KVStoreResultSet } from './types.ts'

const MAX_OPEN = 8

const everMade = new WeakSet<object>()

export const isResultSet = (value: object): boolean => everMade.has(value)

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
    everMade.add(resultSet)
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

  const bare =
    <Result>(read: (rows: readonly Row[]) => Result) =>
    (...args: unknown[]): Result => {
      none(args)
      return read(snapshot())
    }

  return {
    getCount: bare((rows) => rows.length),
    getPosition: bare(() => position),
    getEntry: bare((rows) => {
      const row = rows[position]
      return row && entryOf(row)
    }),
    moveToFirst: bare(() => moveTo(0)),
    moveToLast: bare((rows) => moveTo(rows.length - 1)),
    moveToNext: bare(() => moveTo(position + 1)),
    moveToPrevious: bare(() => moveTo(position - 1)),
    move: (offset) => moveTo(position + integer(offset, 'the offset')),
    moveToPosition: (target) => moveTo(integer(target, 'the position')),
    isFirst: bare((rows) => rows.length > 0 && position === 0),
    isLast: bare((rows) => rows.length > 0 && position === rows.length - 1),
    isBeforeFirst: bare((rows) => rows.length === 0 || position < 0),
    isAfterLast: bare((rows) => rows.length === 0 || position === rows.length),
  }
}
