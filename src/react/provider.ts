import {
  createElement,
  useContext,
  useEffect,
  useMemo,
  useState,
  useSyncExternalStore,
  type ReactNode,
} from 'react'
import { GroupError } from '../group/errors.ts'
import { checkOptions, checkStoreName, warnOfMistakes } from '../group/options.ts'
import { readSecret } from '../group/secret.ts'
import type { Group, GroupOptions, GroupStatus, Member, Store, StoreStatus } from '../group/types.ts'
import type { Value } from '../store/types.ts'
import { KeeperContext, needs, useKeeper } from './context.ts'
import { GroupKeeper, NOTHING_HELD, type Failure, type Held } from './group-keeper.ts'
import { never, NONE } from './hooks.ts'

export interface GroupProviderProps extends Omit<GroupOptions, 'secret'> {
  /** For a program that keeps the secret itself. Otherwise the provider makes one, and keeps it in storage. */
  readonly secret?: string | undefined
  /** Tells apart the groups that providers keep on one origin. */
  readonly name?: string | undefined
  readonly children?: unknown
}

/** A React element. React's own types are not named here, since programs may compile without them. */
interface Rendered {
  // oxlint-disable-next-line typescript/no-explicit-any -- as in React's `JSX.Element`
  readonly type: any
  readonly props: unknown
  readonly key: string | null
}

/** Opens a group for the hooks below it, and renders its children at once. `storage` is read at the first render. */
export function GroupProvider({ children, name = '', ...given }: GroupProviderProps): Rendered {
  checkOptions(given)
  if (typeof name !== 'string') throw new GroupError('BAD_OPTION', 'Bad option name: expected a string')
  if (given.secret !== undefined) readSecret(given.secret)
  warnOfMistakes({ ...given, secret: '' })

  const { secret, servers, mailbox, iceServers, deviceName, now } = given
  const options = { secret, servers, mailbox, iceServers, deviceName, now }
  // `storage={memoryStorage()}` is another object at each render.
  const [storage] = useState(given.storage)
  const [kept, keep] = useState(() => ({ name, keeper: new GroupKeeper(options, name, storage) }))
  if (name !== kept.name) keep({ name, keeper: new GroupKeeper(options, name, storage) })
  const { keeper } = kept
  useEffect(() => keeper.configure(options))
  useEffect(() => keeper.run(), [keeper])
  return createElement(KeeperContext.Provider, { value: keeper }, children as ReactNode)
}

/** A server has opened nothing, so hydration starts from there too. */
function useHeld<T>(keeper: GroupKeeper | null, pick: (held: Held) => T): T {
  return useSyncExternalStore(
    keeper?.subscribe ?? never,
    () => pick(keeper?.held ?? NOTHING_HELD),
    () => pick(NOTHING_HELD),
  )
}

/** The provider's group, or undefined while it opens. Its `erase()` signs this device out. */
export function useGroup(): Group | undefined {
  return useHeld(useKeeper('useGroup'), ({ group }) => group)
}

/** A store of the provider's group, or undefined while it opens. */
export function useStore<Schema = Record<string, Value>>(name: string): Store<Schema> | undefined {
  const keeper = useKeeper('useStore')
  checkStoreName(name)
  useEffect(() => keeper.want(name), [keeper, name])
  return useHeld(keeper, ({ stores }) => stores.get(name)) as Store<unknown> as Store<Schema> | undefined
}

/** The other devices of the provider's group, also those that are away. */
export function useMembers(): readonly Member[] {
  return useHeld(useKeeper('useMembers'), ({ group }) => group?.members() ?? NONE)
}

export interface ProviderStatus extends GroupStatus {
  /** Whether the group is open. */
  readonly ready: boolean
  /** Why the group or a store does not open. */
  readonly error: Failure | null
}

const UNOPENED_GROUP: GroupStatus = {
  server: 'none',
  mailbox: 'off',
  saving: true,
  removed: false,
  outdated: null,
}
const UNOPENED_STORE: StoreStatus = { loaded: false, delivered: true, transfer: null }

/** The status of the provider's group. */
export function useStatus(): ProviderStatus
/** The status of a store, which may still be opening. This needs no provider. */
export function useStatus(store: Pick<Store, 'status' | 'onStatus'> | null | undefined): StoreStatus
export function useStatus(
  ...given: [store?: Pick<Store, 'status' | 'onStatus'> | null | undefined]
): ProviderStatus | StoreStatus {
  const [store] = given
  const provided = useContext(KeeperContext)
  const keeper = given.length === 0 ? needs(provided, 'useStatus') : null
  const ofGroup = useHeld(keeper, ({ group }) => group?.status())
  const error = useHeld(keeper, (held) => held.error)
  const status = useMemo(
    () => ({ ...(ofGroup ?? UNOPENED_GROUP), ready: Boolean(ofGroup), error }),
    [ofGroup, error],
  )

  const subscribe = useMemo(
    () => (store ? (listener: () => void) => store.onStatus(listener) : never),
    [store],
  )
  const read = (): StoreStatus => store?.status() ?? UNOPENED_STORE
  const ofStore = useSyncExternalStore(subscribe, read, read)
  return keeper ? status : ofStore
}
