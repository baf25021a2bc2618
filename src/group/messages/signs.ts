import * as v from 'valibot'
import { encodeJson, parseJson } from '../../base/codecs.ts'
import type { Connection } from '../../net/connection.ts'
import type { Channel } from '../../net/link/channel.ts'
import { MESSAGE_LANE } from '../../sync/reserved.ts'

/** Where a message has the length of its topic, which is never zero. */
const MARK = 0

/** The serial number puts right what overtakes on another channel. */
const Shown = v.object({
  serial: v.number(),
  signs: v.pipe(v.array(v.pipe(v.string(), v.maxLength(64))), v.maxLength(16)),
})
type Shown = v.InferOutput<typeof Shown>

/**
 * What each endpoint says that it is doing. A sign lasts no longer than the connection, whereas a stored one would
 * outlive a killed page, and could not tell one tab from another.
 */
export class Signs {
  #own: Shown = { serial: 0, signs: [] }
  readonly #theirs = new WeakMap<Connection, Shown>()
  readonly #sent = new WeakMap<Connection, { readonly channel: Channel; readonly serial: number }>()

  set(sign: string, shown: boolean): void {
    const { serial, signs } = this.#own
    if (signs.includes(sign) === shown) return
    this.#own = {
      serial: serial + 1,
      signs: shown ? [...signs, sign] : signs.filter((each) => each !== sign),
    }
  }

  shows(connection: Connection, sign: string): boolean {
    return this.#theirs.get(connection)?.signs.includes(sign) ?? false
  }

  /** Call after `set`, and whenever a connection may have changed its channel. */
  tell(connections: readonly Connection[]): void {
    const { serial } = this.#own
    for (const connection of connections) {
      const [channel, sent] = [connection.best, this.#sent.get(connection)]
      if (!channel || serial === 0 || (sent?.channel === channel && sent.serial === serial)) continue
      this.#sent.set(connection, { channel, serial })
      channel.send(MESSAGE_LANE, Uint8Array.of(MARK, ...encodeJson(this.#own)))
    }
  }

  /** False for an ordinary message. Throws if it is malformed. */
  receive(connection: Connection, bytes: Uint8Array): boolean {
    if (bytes[0] !== MARK) return false
    const shown = parseJson(Shown, bytes.subarray(1))
    if (!shown) throw new RangeError('The signs are malformed')
    if (shown.serial > (this.#theirs.get(connection)?.serial ?? 0)) this.#theirs.set(connection, shown)
    return true
  }
}
