import { createContext, useContext } from 'react'
import { GroupError } from '../group/errors.ts'
import type { GroupKeeper } from './group-keeper.ts'

export const KeeperContext = /* @__PURE__ */ createContext<GroupKeeper | null>(null)

export function needs(keeper: GroupKeeper | null, hook: string): GroupKeeper {
  if (keeper) return keeper
  throw new GroupError('NO_PROVIDER', `${hook} needs a GroupProvider above it`)
}

export function useKeeper(hook: string): GroupKeeper {
  return needs(useContext(KeeperContext), hook)
}
