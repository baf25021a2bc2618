import { useSyncExternalStore } from 'react'
import { localStorageItem, openPersisted } from '../storage/local-storage.ts'
import { HistorySchema, NO_HISTORY, type History } from './history.ts'

const KEY = 'tandem.history'

export const historyStore = openPersisted(localStorageItem(KEY), HistorySchema, NO_HISTORY)
addEventListener('storage', ({ key }) => key === KEY && historyStore.refresh())

export function useHistory(): History {
  return useSyncExternalStore(historyStore.subscribe, historyStore.get)
}
