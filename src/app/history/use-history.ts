import { useSyncExternalStore } from 'react'
import { openSaved } from '../saved.ts'
import { localSlot } from '../slot.ts'
import { HistorySchema, NO_HISTORY, type History } from './history.ts'

const KEY = 'tandem.history'

export const historyStore = openSaved(localSlot(KEY), HistorySchema, NO_HISTORY)
addEventListener('storage', ({ key }) => key === KEY && historyStore.refresh())

export function useHistory(): History {
  return useSyncExternalStore(historyStore.subscribe, historyStore.get)
}
