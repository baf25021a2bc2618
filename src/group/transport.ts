import * as v from 'valibot'
import { randomId } from '../base/keys.ts'
import { Mesh, type MeshOptions } from '../net/mesh.ts'
import { MailboxSync } from '../sync/mailbox/mailbox-sync.ts'
import { NoticeNews } from './members/notice-board.ts'
import { within } from './promises.ts'

/** How long a mailbox that does not answer can keep devices from meeting. */
const SLOT_WAIT_MS = 3000

/** The box has something new. The text only lets a sender know its own. */
const Hint = v.object({ hint: v.string() })

export interface TransportOptions extends Omit<MeshOptions, 'admit' | 'onNews'> {
  readonly mailboxUrl: string | undefined
  readonly now: () => number
  /** The mailbox's status may have changed. */
  readonly onMailbox: () => void
  /** A server has come within reach, and the mailbox has answered. */
  readonly onReached: () => void
  /** Says whether the notice is a sound one, in which case the transport has been closed. */
  readonly onNotice: (notice: string, source: 'slot' | 'topic') => boolean
}

/** The ways to the other devices that one secret opens: the mesh, and the mailbox if there is one. */
export class Transport {
  readonly mesh: Mesh
  readonly mailbox: MailboxSync | null
  readonly #hint = { hint: randomId(6) }
  #owesHint = false

  constructor(options: TransportOptions) {
    const { mailboxUrl, secret, platform, now, onNotice, onMailbox, onReached, onChange } = options
    const mailbox =
      mailboxUrl === undefined
        ? null
        : new MailboxSync({
            url: mailboxUrl,
            secret,
            platform,
            now,
            onNotice: (notice) => onNotice(notice, 'slot'),
            onUpload: () => this.#sendHint(),
            onChange: onMailbox,
          })
    this.mailbox = mailbox

    // While we were away a device may have been removed, and it may be waiting for us.
    async function readSlot(box: MailboxSync): Promise<void> {
      await within(
        platform.clock,
        SLOT_WAIT_MS,
        box.poll().then(onReached, (error) => box.explain(error)),
      )
    }
    this.mesh = new Mesh({
      ...options,
      admit: mailbox ? () => readSlot(mailbox) : undefined,
      onNews: (news) => {
        if (v.is(NoticeNews, news)) onNotice(news.notice, 'topic')
        else if (v.is(Hint, news) && news.hint !== this.#hint.hint) mailbox?.hint()
      },
      onChange: () => {
        if (this.#owesHint) this.#sendHint()
        onChange()
      },
    })
  }

  close(): void {
    this.mailbox?.close()
    this.mesh.close()
  }

  #sendHint(): void {
    this.#owesHint = !this.mesh.reachesServer
    this.mesh.tell(this.#hint)
  }
}
