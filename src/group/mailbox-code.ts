/** What a group needs only with a mailbox. `openGroup` loads it on demand. */
import { isRefusal } from '../net/mailbox/client.ts'
import { mailboxUrlOf } from '../net/mailbox/url.ts'
import { MailboxSync, openBox } from '../sync/mailbox/mailbox-sync.ts'
import { carry } from './members/carry.ts'

export const MAILBOX_CODE = { MailboxSync, mailboxUrlOf, openBox, isRefusal, carry }

export type MailboxCode = typeof MAILBOX_CODE
