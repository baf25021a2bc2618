import { asBusinessError, type BusinessError } from './errors.ts'

/** A method's type, whose looser check lets through ArkTS's usual `(error: BusinessError) => {}`. */
export type AsyncCallback<Result> = {
  callback(error: BusinessError | undefined, result: Result): void
}['callback']

/** Returns a promise, or takes a callback as its last argument. */
export interface Async<Args extends unknown[], Result> {
  (...args: Args): Promise<Result>
  (...args: [...Args, AsyncCallback<Result>]): void
}

/** Takes any arguments, so it can be assigned to every `Async` with that result. */
export interface UntypedAsync<Result> {
  (...args: unknown[]): Promise<Result>
}

/**
 * HarmonyOS's calling convention. `prepare` checks the arguments, and what it throws is thrown at once.
 * It returns the work, whose failures are rejections. The work starts within the call, so calls keep their order.
 */
export function asyncMethod<Result>(
  prepare: (...args: unknown[]) => () => Result | Promise<Result>,
): UntypedAsync<Result> {
  function method(...args: unknown[]): Promise<Result> | undefined {
    const callback =
      typeof args.at(-1) === 'function' ? (args.pop() as AsyncCallback<Result | undefined>) : null
    const outcome = perform(prepare(...args))
    if (!callback) return outcome
    void outcome.then(
      (result) => callback(undefined, result),
      (error: unknown) => callback(asBusinessError(error), undefined),
    )
    return undefined
  }
  return method as UntypedAsync<Result>
}

async function perform<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    throw asBusinessError(error)
  }
}
