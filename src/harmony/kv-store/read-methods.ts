import { nonEmptyText, record, text } from '../arguments.ts'
import { asyncMethod } from '../async-method.ts'
import { BusinessError, CODE, failure, invalid } from '../errors.ts'
import { clausesOf, Query } from '../query/query.ts'
import { malformedQuery, planQuery } from '../query/query-plan.ts'
import type { OpenStore } from './open-store.ts'
import { copyOf, entryOf } from './payload.ts'
import { isResultSet } from './result-sets.ts'
import { storedKeyFor, type Row } from './rows.ts'
import type { DeviceKVStore } from './types.ts'
import { refusePredicates } from './write-methods.ts'

type ReadMethods = Pick<
  DeviceKVStore,
  'get' | 'getEntries' | 'getResultSet' | 'getResultSize' | 'closeResultSet'
>

export function readMethods(store: OpenStore): ReadMethods {
  const { rows } = store

  /** On a device store, the first of two arguments is a device id. */
  function split(args: readonly unknown[]): { owner?: string; subject: unknown } {
    refusePredicates(args[0])
    if (!rows.perDevice || args[1] === undefined || args[0] instanceof Query) return { subject: args[0] }
    refusePredicates(args[1])
    return { owner: nonEmptyText(args[0], 'deviceId'), subject: args[1] }
  }

  function reading<Result>(args: readonly unknown[], present: (found: Row[]) => Result): () => Result {
    const { owner, subject } = split(args)
    const selector = subject instanceof Query ? subject : nonEmptyText(subject, 'the prefix')
    return store.whileOpen(() => present(select(store, selector, owner)))
  }

  return {
    get: asyncMethod((...args) => {
      const { owner, subject } = split(args)
      const key = text(subject, 'the key')
      return store.whileOpen(() => {
        const [storedKey, pending] = [storedKeyFor(rows, key, owner), store.transaction?.writes]
        const payload = pending?.has(storedKey) ? pending.get(storedKey) : rows.get(storedKey)
        if (payload === undefined)
          throw new BusinessError(CODE.notFound, `The key ${key} is not in the store`)
        return copyOf(payload)
      })
    }),
    getEntries: asyncMethod((...args) => reading(args, (found) => found.map(entryOf))),
    getResultSet: asyncMethod((...args) =>
      reading(args, (found) => {
        if (store.transaction) throw failure('A result set cannot be opened during a transaction')
        return store.resultSets.open(found)
      }),
    ),
    getResultSize: asyncMethod((...args) => {
      if (!(split(args).subject instanceof Query)) throw invalid('getResultSize takes a Query')
      return reading(args, (found) => found.length)
    }),
    closeResultSet: asyncMethod((argument) => {
      const resultSet = record(argument, 'the result set')
      if (!isResultSet(resultSet)) throw invalid('the result set must come from getResultSet')
      return store.whileOpen(() => store.resultSets.close(resultSet))
    }),
  }
}

function select({ rows, rules, transaction }: OpenStore, selector: string | Query, owner?: string): Row[] {
  if (typeof selector === 'string') return rows.list(storedKeyFor(rows, selector, owner), transaction?.writes)
  const plan = planQuery(clausesOf(selector), rules)
  if (plan.deviceId !== undefined) {
    if (!rows.perDevice || plan.prefix === undefined) {
      throw malformedQuery('deviceId works only on a device store, and together with prefixKey')
    }
    if (owner !== undefined && owner !== plan.deviceId) throw malformedQuery('it is read for another device')
  }
  // As on HarmonyOS, the owner is part of the prefix, so a query without one spans all devices.
  const storedPrefix =
    plan.prefix === undefined ? '' : storedKeyFor(rows, plan.prefix, owner ?? plan.deviceId)
  return plan.select(rows.list(storedPrefix, transaction?.writes))
}
