export { useEntries, usePeers, useValue } from '../react/hooks.ts'
export { useTable } from '../react/use-table.ts'
