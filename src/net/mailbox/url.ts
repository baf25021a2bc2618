import { beside } from '../servers.ts'
import { MAILBOX_PATH } from './protocol.ts'

export function mailboxUrlOf(server: string): string {
  return beside(server, MAILBOX_PATH)
}
