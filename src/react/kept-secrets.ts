import * as v from 'valibot'
import { parseJson } from '../base/codecs.ts'
import { createSecret, parseSecret, readSecret } from '../group/secret.ts'
import { StoreError } from '../store/errors.ts'
import type { Setting } from '../store/settings.ts'

const Secret = v.pipe(
  v.string(),
  v.check((text) => parseSecret(text) !== null),
)

const Kept = v.object({
  secret: Secret,
  /** Of groups that this device left by joining another. Their data stays until it signs out. */
  earlier: v.array(Secret),
  /** Of those among them whose entries are yet to be copied into the present group. */
  bringing: v.array(Secret),
  /** Of groups that it has signed out of. They are listed until they are erased, so that a crash leaves none behind. */
  erasing: v.array(Secret),
})
type Kept = v.InferOutput<typeof Kept>

export function isSameGroup(secret: string, other: string): boolean {
  return readSecret(secret).group === readSecret(other).group
}

/** Which group a provider is in. It is one setting, so all tabs agree on it. */
export class KeptSecrets {
  readonly #setting: Setting
  readonly #key: string

  constructor(setting: Setting, name: string) {
    this.#setting = setting
    this.#key = `provider/${name}`
  }

  /** The first read makes a group. */
  read(): Promise<Kept> {
    return this.#change((kept) => kept)
  }

  enter(secret: string, bring: boolean): Promise<Kept> {
    const isOther = (other: string): boolean => !isSameGroup(secret, other)
    return this.#change((kept) => ({
      secret,
      earlier: [...kept.earlier, kept.secret].filter(isOther),
      bringing: bring
        ? [...kept.bringing, kept.secret].filter(isOther)
        : isOther(kept.secret)
          ? []
          : kept.bringing,
      erasing: kept.erasing.filter(isOther),
    }))
  }

  /** Changes nothing if that group has been signed out of already, as by a double tap or in another tab. */
  signOut(of: string): Promise<Kept> {
    return this.#change((kept) => {
      const all = [...kept.earlier, kept.secret]
      if (!all.some((secret) => isSameGroup(secret, of))) return kept
      return { secret: createSecret(), earlier: [], bringing: [], erasing: [...kept.erasing, ...all] }
    })
  }

  noteDone(chore: 'bringing' | 'erasing', secret: string): Promise<Kept> {
    return this.#change((kept) => ({ ...kept, [chore]: kept[chore].filter((other) => other !== secret) }))
  }

  async #change(change: (kept: Kept) => Kept): Promise<Kept> {
    try {
      return this.#parse(
        await this.#setting(this.#key, (stored) => JSON.stringify(change(this.#parse(stored)))),
      )
    } catch (cause) {
      if (cause instanceof StoreError) throw cause
      throw new StoreError('STORAGE_FAILED', "Storage is failing, so the group's secret cannot be kept", {
        cause,
      })
    }
  }

  #parse(stored: string | undefined): Kept {
    const kept =
      stored === undefined
        ? { secret: createSecret(), earlier: [], bringing: [], erasing: [] }
        : parseJson(Kept, stored)
    if (kept) return kept
    throw new StoreError('STORAGE_FAILED', `The setting "${this.#key}" is damaged, or from a newer version`)
  }
}
