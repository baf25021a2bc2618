/** Runs tasks of several steps one after another, so that none sees another half done. */
export class TaskQueue {
  #last: Promise<unknown> = Promise.resolve()

  run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const outcome = this.#last.then(task)
    this.#last = outcome.catch(() => {})
    return outcome
  }
}
