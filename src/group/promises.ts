import type { Clock } from '../base/clock.ts'
import { GroupError } from './errors.ts'

/** Settles as `answer` does, unless the signal aborts first. */
export function unlessAborted<T>(answer: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void =>
      reject(new GroupError('ABORTED', 'The wait was aborted', { cause: signal.reason }))
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    void answer.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}

/** `Promise.withResolvers`, which Node 20 lacks. */
export function deferred<T>(): {
  promise: Promise<T>
  resolve(value: T): void
  reject(error: unknown): void
} {
  let settle!: { resolve(value: T): void; reject(error: unknown): void }
  const promise = new Promise<T>((resolve, reject) => (settle = { resolve, reject }))
  return { promise, ...settle }
}

/** Settles as `answer` does, or resolves to undefined after that long. */
export function within<T>(clock: Clock, ms: number, answer: Promise<T>): Promise<T | undefined> {
  const deadline = deferred<undefined>()
  const cancel = clock.after(ms, () => deadline.resolve(undefined))
  return Promise.race([answer, deadline.promise]).finally(cancel)
}
