/** When a search must have answered. */
export interface Deadline {
  readonly at: number
  readonly now: () => number
}

const NODES_PER_CLOCK_READING = 64

/** How much a search may do. Without a deadline it counts only nodes, and so always gives the same answer. */
export class SearchBudget {
  #nodes: number
  readonly #deadline: Deadline | null

  /** It may use `share` of the time that is left. */
  constructor(nodes: number, deadline: Deadline | null = null, share = 1) {
    const now = deadline?.now() ?? 0
    this.#nodes = nodes
    this.#deadline = deadline && { now: deadline.now, at: now + (deadline.at - now) * share }
  }

  get spent(): boolean {
    return this.#nodes <= 0
  }

  /** Counts a node, and says whether the search may go on. */
  spend(): boolean {
    if (this.spent) return false
    const due = --this.#nodes % NODES_PER_CLOCK_READING === 0
    if (due && this.#deadline && this.#deadline.now() >= this.#deadline.at) this.#nodes = 0
    return !this.spent
  }
}
