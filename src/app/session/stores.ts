import { CHAT_STORE } from '../chat/messages.ts'
import { REACTIONS_STORE } from '../reactions/reaction.ts'
import { NOTES_STORE } from '../shared/notes.ts'

/** What two devices share besides their match. */
export const PARTNER_STORES = [REACTIONS_STORE, CHAT_STORE, NOTES_STORE]
export const STRANGER_STORES = [REACTIONS_STORE]
