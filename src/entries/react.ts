export { useEntries, usePeers, useValue } from '../react/hooks.ts'
export { GroupProvider, useGroup, useMembers, useStatus, useStore } from '../react/provider.ts'
export { usePairing } from '../react/use-pairing.ts'
export { useTable } from '../react/use-table.ts'
