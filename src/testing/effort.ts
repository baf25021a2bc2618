interface Efforts<T> {
  /** For `npm test`, and for Vitest run by hand. */
  readonly quick: T
  /** For `--mode full`. `npm run test:slow` runs every test file that imports this one in that mode. */
  readonly full: T
  /** For `--mode thorough`, a search too long for CI. Without it, that mode does the same as `full`. */
  readonly thorough?: T
}

/** How much a seeded or exhaustive test does in this run: its seeds, its rounds or its cases. */
export function effort<T>({ quick, full, thorough = full }: Efforts<T>): T {
  const { MODE } = import.meta.env
  if (MODE === 'thorough') return thorough
  return MODE === 'full' ? full : quick
}
