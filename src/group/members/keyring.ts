import * as v from 'valibot'
import { parseSecret, writeSecret, type Secret } from '../secret.ts'
import type { GroupState } from '../state.ts'

const StoredNotice = v.object({ notice: v.string(), at: v.number() })

/** A secret that a removal has ended, and that this device has outlived. */
export interface PastSecret extends v.InferOutput<typeof StoredNotice> {
  readonly secret: Secret
  readonly next: Secret
}

/**
 * The secrets of one group that this device knows.
 *
 * The one that a program passes is taken only by a device that knows none, or was removed before it. A removed device
 * knows the group's id, so it could otherwise invite a member to a secret of its own and be sent everything.
 */
export class Keyring {
  readonly #state: GroupState
  readonly #passed: Secret

  constructor(state: GroupState, passed: Secret) {
    this.#state = state
    this.#passed = passed
  }

  get current(): Secret {
    const last = this.#secrets.at(-1)
    return last && !(this.#noticeOf(last) && this.#passed.epoch > last.epoch) ? last : this.#passed
  }

  get removed(): boolean {
    return this.#noticeOf(this.current) !== undefined
  }

  /** The oldest first. */
  get past(): PastSecret[] {
    const secrets = this.#secrets
    return secrets.flatMap((secret, at) => {
      const [stored, next] = [this.#noticeOf(secret), secrets[at + 1]]
      return stored && next ? [{ ...stored, secret, next }] : []
    })
  }

  /** Stores the secret that was passed, if it is taken. */
  remember(): void {
    if (this.#state.replica.loaded()) this.#keep(this.current)
  }

  /** With no next secret, this device is the one that was removed. */
  end(secret: Secret, notice: string, next: Secret | null, at: number): void {
    this.#keep(secret)
    // First, so that no reader takes this device for removed.
    if (next) this.#keep(next)
    this.#state.write(`notice/${secret.epoch}`, { notice, at })
  }

  get #secrets(): Secret[] {
    const stored = this.#state.replica.entries('secret/').flatMap(([, text]) => parseSecret(text) ?? [])
    return stored.sort((a, b) => a.epoch - b.epoch)
  }

  #keep(secret: Secret): void {
    const key = `secret/${secret.epoch}`
    if (this.#state.replica.get(key) !== writeSecret(secret)) this.#state.write(key, writeSecret(secret))
  }

  #noticeOf({ epoch }: Secret): v.InferOutput<typeof StoredNotice> | undefined {
    return this.#state.read(`notice/${epoch}`, StoredNotice)
  }
}
