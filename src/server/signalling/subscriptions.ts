/** Who listens to which topic. Topics are random and short-lived, so an empty one leaves nothing behind. */
export class Subscriptions<Subscriber> {
  readonly #byTopic = new Map<string, Set<Subscriber>>()
  readonly #bySubscriber = new Map<Subscriber, Set<string>>()
  readonly #onTopic: (topic: string) => void

  /** `onTopic` hears of each topic that gains its first subscriber or loses its last. */
  constructor(onTopic: (topic: string) => void) {
    this.#onTopic = onTopic
  }

  get topics(): ReadonlyMap<string, ReadonlySet<Subscriber>> {
    return this.#byTopic
  }

  add(subscriber: Subscriber, topic: string): void {
    const isNew = !this.#byTopic.has(topic)
    link(this.#byTopic, topic, subscriber)
    link(this.#bySubscriber, subscriber, topic)
    if (isNew) this.#onTopic(topic)
  }

  remove(subscriber: Subscriber, topic: string): void {
    if (!this.#byTopic.get(topic)?.has(subscriber)) return
    unlink(this.#byTopic, topic, subscriber)
    unlink(this.#bySubscriber, subscriber, topic)
    if (!this.#byTopic.has(topic)) this.#onTopic(topic)
  }

  removeAll(subscriber: Subscriber): void {
    for (const topic of this.#bySubscriber.get(subscriber) ?? []) this.remove(subscriber, topic)
  }

  countTopics(subscriber: Subscriber): number {
    return this.#bySubscriber.get(subscriber)?.size ?? 0
  }
}

function link<Key, Value>(index: Map<Key, Set<Value>>, key: Key, value: Value): void {
  index.set(key, (index.get(key) ?? new Set<Value>()).add(value))
}

function unlink<Key, Value>(index: Map<Key, Set<Value>>, key: Key, value: Value): void {
  const values = index.get(key)
  values?.delete(value)
  if (values?.size === 0) index.delete(key)
}
