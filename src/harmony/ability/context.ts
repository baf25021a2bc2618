import { internalOf } from '../../group/internal.ts'
import type { Group } from '../../group/types.ts'
import { appId, record } from '../arguments.ts'
import { asyncMethod, type Async } from '../async-method.ts'
import { registerGroup } from '../bundle-groups.ts'
import { invalid } from '../errors.ts'
import { Abilities, type Ability } from './abilities.ts'
import { groupClosed, startRemotely } from './remote-start.ts'
import { readWant, type Want } from './want.ts'

interface ContextOptions {
  readonly group: Group
  readonly bundleName: string
  /** What `startAbility` may start on this device, by name. */
  readonly abilities?: Readonly<Record<string, Ability>> | undefined
}

export interface UIAbilityContext {
  /** Where `createKVManager` looks for it. */
  readonly group: Group
  /** Resolves once the target has run the ability. A want for a device that is away is never delivered later. */
  readonly startAbility: Async<[want: Want], void>
}

/** Its abilities can be started until the group closes, or a later context gives the same name another function. */
export function createContext(options: ContextOptions): UIAbilityContext {
  const group = internalOf(record(options, 'the options').group)
  if (!group) throw invalid('group must be what `await openGroup()` gave')
  const bundleName = appId(options.bundleName, 'bundleName')
  const named = Object.entries(record(options.abilities ?? {}, 'abilities')).map(([name, ability]) => {
    if (typeof ability !== 'function') throw invalid(`the ability ${name} must be a function`)
    return [appId(name, "an ability's name"), ability as Ability] as const
  })

  const abilities = Abilities.of(group)
  for (const [name, ability] of named) abilities.set(bundleName, name, ability)
  registerGroup(bundleName, group)

  return {
    group: options.group,
    startAbility: asyncMethod((argument) => {
      const want = readWant(argument)
      return () => {
        if (group.closed) throw groupClosed()
        const isHere = want.deviceId === '' || want.deviceId === group.deviceId
        return isHere ? abilities.startHere(want) : startRemotely(group, want)
      }
    }),
  }
}
