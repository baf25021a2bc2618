import { useSyncExternalStore } from 'react'
import type { Json } from '../store/types.ts'
import type { Table, TableView } from '../match/open-table.ts'
import { never } from './hooks.ts'

const OPENING = { board: null, session: null, seated: {}, standings: [], fault: null } as const

/** What a table from `openTable` shows. While there is none yet, it is that of an empty one. */
export function useTable<State, Input extends Json, Options extends Json>(
  table: Pick<Table<State, Input, Options>, 'view' | 'subscribe'> | null | undefined,
): TableView<State, Input, Options> {
  const read = (): TableView<State, Input, Options> => table?.view() ?? OPENING
  return useSyncExternalStore(table?.subscribe ?? never, read, read)
}
