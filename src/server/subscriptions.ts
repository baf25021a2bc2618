/** Who listens to which topic. Topics are random and short-lived, so an empty one leaves nothing behind. */
export class Subscriptions<Subscriber> {
  readonly #byTopic = new Map<string, Set<Subscriber>>()
  readonly #bySubscriber = new Map<Subscriber, Set<string>>()

  add(subscriber: Subscriber, topic: string): void {
    link(this.#byTopic, topic, subscriber)
    link(this.#bySubscriber, subscriber, topic)
  }

  remove(subscriber: Subscriber, topic: string): void {
    unlink(this.#byTopic, topic, subscriber)
    unlink(this.#bySubscriber, subscriber, topic)
  }

  removeAll(subscriber: Subscriber): void {
    for (const topic of this.#bySubscriber.get(subscriber) ?? []) this.remove(subscriber, topic)
  }

  subscribersOf(topic: string): Iterable<Subscriber> {
    return this.#byTopic.get(topic) ?? []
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
