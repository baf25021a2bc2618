import { type Refusal, REFUSALS } from '../../net/mailbox/protocol.ts'
import { series } from '../signalling/metrics.ts'
import type { Usage } from './storage.ts'

/** Totals for Prometheus. None of them names a box or an address. */
export class MailboxMetrics {
  isUp = true
  /** As of the last sweep, so that anyone may ask for metrics without reaching the database. */
  usage: Usage = { boxes: 0, bytes: 0, stagedBytes: 0 }
  requests = 0
  records = 0
  receivedBytes = 0
  sentBytes = 0
  expiredBoxes = 0
  readonly #refusals = new Map(Object.keys(REFUSALS).map((reason) => [reason, 0]))

  countRefusal(reason: Refusal): void {
    this.#refusals.set(reason, (this.#refusals.get(reason) ?? 0) + 1)
  }

  format(): string {
    return [
      ...series('tandem_mailbox_up', 'gauge', Number(this.isUp)),
      ...series('tandem_mailbox_groups', 'gauge', this.usage.boxes),
      ...series('tandem_mailbox_bytes', 'gauge', this.usage.bytes),
      ...series('tandem_mailbox_staged_bytes', 'gauge', this.usage.stagedBytes),
      ...series('tandem_mailbox_requests_total', 'counter', this.requests),
      ...series('tandem_mailbox_records_total', 'counter', this.records),
      ...series('tandem_mailbox_received_bytes_total', 'counter', this.receivedBytes),
      ...series('tandem_mailbox_sent_bytes_total', 'counter', this.sentBytes),
      ...series('tandem_mailbox_expired_groups_total', 'counter', this.expiredBoxes),
      '# TYPE tandem_mailbox_refusals_total counter',
      ...[...this.#refusals].map(
        ([reason, count]) => `tandem_mailbox_refusals_total{reason="${reason}"} ${count}`,
      ),
    ].join('\n')
  }
}
