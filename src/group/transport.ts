import * as v from 'valibot'
import type { Cancel } from '../base/clock.ts'
import { randomId } from '../base/keys.ts'
import { Mesh, type MeshOptions } from '../net/mesh.ts'
import type { OnDemand } from '../net/on-demand.ts'
import type { MailboxSync } from '../sync/mailbox/mailbox-sync.ts'
import type { MailboxCode } from './mailbox-code.ts'
import { NoticeNews } from './members/card.ts'
import { within } from './promises.ts'

/** How long a mailbox that does not answer can keep devices from meeting. */
const SLOT_WAIT_MS = 3000

/** The box has something new. The text only lets a sender know its own. */
const Hint = v.object({ hint: v.string() })

export interface Mailbox {
  readonly server: string
  readonly code: OnDemand<MailboxCode>
}

export interface TransportOptions extends Omit<MeshOptions, 'admit' | 'onNews'> {
  readonly mailbox: Mailbox | undefined
  readonly now: () => number
  /** The mailbox's status may have changed. */
  readonly onMailbox: () => void
  /** The mailbox's code has arrived since the transport was made. */
  readonly onLateMailbox: () => void
  /** A server has come within reach, and the mailbox has answered. */
  readonly onReached: () => void
  /** Says whether the notice is a sound one, in which case the transport has been closed. */
  readonly onNotice: (notice: string, source: 'slot' | 'topic') => boolean
}

/** The ways to the other devices that one secret opens: the mesh, and the mailbox if there is one. */
export class Transport {
  readonly mesh: Mesh
  /** Null also while its code is on the way. */
  mailbox: MailboxSync | null = null
  readonly #stopWaiting: Cancel | undefined
  readonly #hint = { hint: randomId(6) }
  #owesHint = false

  constructor(options: TransportOptions) {
    const { mailbox, secret, platform, now, onNotice, onMailbox, onReached, onChange } = options
    const isLate = !mailbox?.code.ifLoaded
    this.#stopWaiting = mailbox?.code.whenLoaded(({ MailboxSync, mailboxUrlOf }) => {
      this.mailbox = new MailboxSync({
        url: mailboxUrlOf(mailbox.server),
        secret,
        platform,
        now,
        onNotice: (notice) => onNotice(notice, 'slot'),
        onUpload: () => this.#sendHint(),
        onChange: onMailbox,
      })
      if (isLate) options.onLateMailbox()
    })

    // While we were away a device may have been removed, and it may be waiting for us.
    const readSlot = async (): Promise<void> => {
      if (!this.mailbox) await mailbox?.code.load(platform.clock)
      const box = this.mailbox
      if (!box) return
      await within(
        platform.clock,
        SLOT_WAIT_MS,
        box.poll().then(onReached, (error) => box.explain(error)),
      )
    }
    this.mesh = new Mesh({
      ...options,
      admit: mailbox && readSlot,
      onNews: (news) => {
        if (v.is(NoticeNews, news)) onNotice(news.notice, 'topic')
        else if (v.is(Hint, news) && news.hint !== this.#hint.hint) this.mailbox?.hint()
      },
      onChange: () => {
        if (this.#owesHint) this.#sendHint()
        onChange()
      },
    })
  }

  close(): void {
    this.#stopWaiting?.()
    this.mailbox?.close()
    this.mesh.close()
  }

  #sendHint(): void {
    this.#owesHint = !this.mesh.reachesServer
    this.mesh.tell(this.#hint)
  }
}
