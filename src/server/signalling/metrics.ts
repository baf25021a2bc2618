import { BACKLOG_CAUSES, type BacklogCause } from './backlogs.ts'
import { type Refusal, REFUSALS } from './limits.ts'

type DropCause = Refusal | BacklogCause | 'silent'

/** Totals for Prometheus. None of them names a topic or an address. */
export class Metrics {
  published = 0
  deliveredBytes = 0
  readonly #drops = new Map(
    [...Object.keys(REFUSALS), ...BACKLOG_CAUSES, 'silent'].map((cause) => [cause, 0]),
  )

  countDrop(cause: DropCause): void {
    this.#drops.set(cause, (this.#drops.get(cause) ?? 0) + 1)
  }

  format(now: {
    sockets: number
    topics: number
    backlogBytes: number
    redisUp: boolean | undefined
  }): string {
    return [
      ...series('tandem_sockets', 'gauge', now.sockets),
      ...series('tandem_topics', 'gauge', now.topics),
      ...series('tandem_backlog_bytes', 'gauge', now.backlogBytes),
      ...(now.redisUp === undefined ? [] : series('tandem_redis_up', 'gauge', Number(now.redisUp))),
      ...series('tandem_published_total', 'counter', this.published),
      ...series('tandem_delivered_bytes_total', 'counter', this.deliveredBytes),
      '# TYPE tandem_dropped_sockets_total counter',
      ...[...this.#drops].map(([cause, count]) => `tandem_dropped_sockets_total{cause="${cause}"} ${count}`),
      ...series('process_resident_memory_bytes', 'gauge', process.memoryUsage.rss()),
    ].join('\n')
  }
}

export function series(name: string, type: 'gauge' | 'counter', value: number): string[] {
  return [`# TYPE ${name} ${type}`, `${name} ${value}`]
}
