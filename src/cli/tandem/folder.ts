/** A device's folder: its storage, and in that the group which it belongs to. */
import { statSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { parseJson } from '../../base/codecs.ts'
import { fileStorage } from '../../store/storage/file.ts'
import { DATABASE_FILE } from '../../store/storage/sqlite.ts'
import { EXIT, Failure } from './terminal.ts'

const SETTING = 'shell'

const Membership = v.object({
  /** The one that it joined with. Storage follows removals from there. */
  secret: v.string(),
  server: v.string(),
  deviceName: v.string(),
  /** An inviter may choose it. */
  deviceId: v.string(),
})
export type Membership = v.InferOutput<typeof Membership>

export class Folder {
  readonly path: string
  #storage: ReturnType<typeof fileStorage> | undefined

  constructor(path: string) {
    this.path = path
  }

  /** Makes the folder if need be. */
  get storage(): ReturnType<typeof fileStorage> {
    return (this.#storage ??= fileStorage(this.path))
  }

  /** A mistyped folder is not made by looking into it. */
  async membership(): Promise<Membership | undefined> {
    if (!statSync(join(this.path, DATABASE_FILE), { throwIfNoEntry: false })) return undefined
    return this.#parse(await this.storage.setting(SETTING, (stored) => stored))
  }

  /** Replaces `before` and nothing else, so that of two commands at once the second loses no group. */
  async save(membership: Membership, before: Membership | undefined): Promise<void> {
    await this.storage.setting(SETTING, (stored) => {
      if (this.#parse(stored)?.secret !== before?.secret) throw this.taken()
      return JSON.stringify(membership)
    })
  }

  taken(advice = ''): Failure {
    return new Failure(
      `${this.path} already holds a group. For another one, name another folder with --dir.${advice}`,
    )
  }

  empty(): Failure {
    return new Failure(`${this.path} holds no group. Start one with "tandem init", or use "tandem join".`)
  }

  #parse(stored: string | undefined): Membership | undefined {
    const membership = stored === undefined ? undefined : parseJson(Membership, stored)
    if (membership === null) throw new Failure(`The record of the group in ${this.path} is damaged.`)
    return membership
  }
}

/** A server's address, however it was copied: with a last slash, or from one of the app's screens. */
export function readServer(typed: string): string {
  const url = URL.parse(typed.trim())
  if (!url || !/^(http|ws)s?:$/.test(url.protocol)) {
    throw new Failure('--server takes a whole address, such as http://192.168.1.20:8080.', EXIT.usage)
  }
  if (url.username || url.password) throw new Failure('--server takes no name or password.', EXIT.usage)
  const path = url.pathname.replace(/\/+$/, '')
  return url.protocol.startsWith('ws') ? url.origin + (path || '/signal') + url.search : url.origin + path
}
