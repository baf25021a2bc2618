/** The commands that stay in the group until they are stopped. */
import type { Store } from '../../group/types.ts'
import { messageOf } from '../../server/errors.ts'
import { withSession, type Flags, type Session } from './session.ts'
import { Failure, type Terminal } from './terminal.ts'
import { fieldOf, preview } from './values.ts'

/** Trouble is told once two looks in a row have found it, since a link that is lost is often back at once. */
const LOOK_MS = 2000

export function watch(terminal: Terminal, flags: Flags, only?: string, prefix = ''): Promise<void> {
  function printChanges(name: string, store: Store): void {
    store.subscribe(({ inserted, updated, deleted }) => {
      for (const key of [...inserted, ...updated, ...deleted].filter((each) => each.startsWith(prefix))) {
        const value = store.get(key)
        if (flags.json) {
          terminal.printJson({
            store: name,
            key,
            ...(value === undefined ? { deleted: true } : fieldOf(value)),
          })
        } else if (value === undefined) terminal.print('delete', name, key)
        else terminal.print('put', name, key, preview(value))
      }
    })
  }
  return withSession(terminal, flags, async (session) => {
    await hold(terminal, session, only, printChanges)
    await stay(terminal, session, only === undefined ? 'Watching every store' : `Watching "${only}"`)
  })
}

export function keep(terminal: Terminal, flags: Flags): Promise<void> {
  return withSession(terminal, flags, async (session) => {
    await hold(terminal, session, undefined, async (name, store) => {
      await store.synced()
      if (flags.json) terminal.printJson({ store: name })
      else terminal.print(name)
    })
    await stay(terminal, session, 'Keeping every store')
  })
}

/** Opens each of the group's stores, or `only` that one, now and whenever it is made. One that fails leaves the others open. */
async function hold(
  terminal: Terminal,
  session: Session,
  only: string | undefined,
  onOpen: (name: string, store: Store) => unknown,
): Promise<void> {
  const held = new Set<string>()
  async function open(name: string): Promise<void> {
    if (held.has(name) || name !== (only ?? name)) return
    held.add(name)
    const report = (error: unknown): void => {
      if (!terminal.signal.aborted) terminal.note(`"${name}": ${messageOf(error)}`)
    }
    await session.open(name).then((store) => void Promise.resolve(onOpen(name, store)).catch(report), report)
  }
  const holdNew = (): Promise<unknown> => Promise.all(session.group.storeNames().map(open))
  session.group.subscribe(() => void holdNew())
  await holdNew()
}

/** Resolves when the user stops the command, and rejects if the device is removed. */
async function stay(terminal: Terminal, session: Session, doing: string): Promise<void> {
  terminal.note(`${doing}. Press Ctrl+C to stop.`)
  let [told, seen]: (string | null)[] = [null, null]
  const looking = setInterval(() => {
    const obstacle = session.obstacle()
    if (obstacle === seen && obstacle !== told) terminal.note((told = obstacle) ?? 'Syncing again.')
    seen = obstacle
  }, LOOK_MS)
  await Promise.race([terminal.stopped, session.until(() => session.group.status().removed)])
  clearInterval(looking)
  if (!terminal.signal.aborted) throw new Failure(session.obstacle() ?? '')
}
