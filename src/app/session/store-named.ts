import type { SharedStore } from '../../group/internal.ts'

export function storeNamed(stores: readonly SharedStore[], name: string): SharedStore {
  const found = stores.find((shared) => shared.name === name)
  if (!found) throw new Error(`The store "${name}" is not open`)
  return found
}
