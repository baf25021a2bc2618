export { useEntries, usePeers, useValue } from '../react/hooks.ts'
