import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { Listeners } from '../../base/listeners.ts'
import type { Cancel } from '../../base/clock.ts'
import type { Connection } from '../../net/connection.ts'
import { checkRow, valueOf, valueRow } from '../../store/document/row.ts'
import type { Received } from '../../store/types.ts'
import { MESSAGE_LANE } from '../../sync/reserved.ts'
import { GroupError } from '../errors.ts'
import { isStoreName } from '../options.ts'

/** Values for the devices that are online now. A message is its topic, then a row as a store would hold it. */
export class Messages {
  readonly #listeners = new Listeners<{ topic: string; row: Uint8Array; from: string }>()

  send(
    connections: readonly Connection[],
    topic: string,
    value: unknown,
    options?: { readonly to?: unknown },
  ): void {
    checkTopic(topic)
    // Ids in place of the options would otherwise send to everyone.
    if (typeof options === 'string' || Array.isArray(options))
      throw new GroupError('BAD_OPTION', 'Name the devices as an option: send(topic, value, { to })')
    const to = options?.to
    const recipients: unknown[] | undefined = to === undefined ? undefined : [to].flat()
    if (recipients?.some((id) => typeof id !== 'string'))
      throw new GroupError('BAD_OPTION', "Bad option to: expected a device's id, or a list of them")
    const row = valueRow(value)
    const message = encoding.encode((encoder) => {
      encoding.writeVarString(encoder, topic)
      encoding.writeUint8Array(encoder, row)
    })
    for (const { greeting, best } of connections)
      if (!recipients || recipients.includes(greeting.id)) best?.send(MESSAGE_LANE, message)
  }

  listen(topic: string, listener: (value: Received, from: string) => void): Cancel {
    checkTopic(topic)
    if (typeof listener !== 'function') throw new GroupError('BAD_OPTION', 'A listener must be a function')
    // Each listener reads the row for itself, so none can change the bytes that another gets.
    return this.#listeners.add((message) => {
      const value = message.topic === topic ? valueOf(message.row) : undefined
      if (value !== undefined) listener(value, message.from)
    })
  }

  /** Throws if the message is malformed. */
  receive(from: string, bytes: Uint8Array): void {
    const decoder = decoding.createDecoder(bytes)
    const topic = decoding.readVarString(decoder)
    // A copy, since a view of one of Node's buffers would hand that whole buffer to the program.
    const row = new Uint8Array(decoding.readTailAsUint8Array(decoder))
    checkTopic(topic)
    checkRow(row)
    this.#listeners.emit({ topic, row, from })
  }
}

function checkTopic(topic: unknown): void {
  if (!isStoreName(topic))
    throw new GroupError('BAD_TOPIC', 'A topic is well-formed text of 1 to 256 characters')
}
