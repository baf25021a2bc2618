/** The commands that read or write stores, and then end. */
import { constants } from 'node:buffer'
import { isDeepStrictEqual } from 'node:util'
import type { Store } from '../../group/types.ts'
import { checkKey, checkValue, MAX_VALUE_BYTES } from '../../store/limits.ts'
import type { Value } from '../../store/types.ts'
import { withSession, type Flags, type Session } from './session.ts'
import { EXIT, Failure, printableLines, type Terminal } from './terminal.ts'
import { fieldOf, preview, readImport, readJson, textOrBytes, writeExport } from './values.ts'

/** JSON in a file may be indented, escaped or in UTF-16, and still fit once it is read. */
const MAX_JSON_BYTES = 8 * MAX_VALUE_BYTES

type PutFlags = Flags & { readonly file?: string }

export async function put(
  terminal: Terminal,
  flags: PutFlags,
  name: string,
  key: string,
  text?: string,
): Promise<void> {
  checkKey(key)
  const value = await valueToPut(terminal, flags, text)
  checkValue(value)
  await withSession(terminal, flags, async (session) => {
    const store = await openToWrite(session, name)
    await store.put(key, value)
    await session.deliver([store])
  })
}

async function valueToPut(terminal: Terminal, { file, json }: PutFlags, text = '-'): Promise<unknown> {
  if (text !== '-') {
    if (file !== undefined) throw new Failure('Give a value or --file, not both.', EXIT.usage)
    return json ? readJson(text, 'The value') : text
  }
  const bytes = await terminal.read(file ?? '-', json ? MAX_JSON_BYTES : MAX_VALUE_BYTES)
  if (json) return readJson(bytes, sourceOf(file))
  if (file !== undefined) return bytes
  // As when a variable is not set, or the command before the pipe has failed.
  if (bytes.length === 0) throw new Failure('There is no value. For an empty one, give "".', EXIT.usage)
  return textOrBytes(bytes)
}

export async function deleteKey(terminal: Terminal, flags: Flags, name: string, key: string): Promise<void> {
  checkKey(key)
  await withSession(terminal, flags, async (session) => {
    await checkExists(session, name)
    const store = await openToWrite(session, name)
    if (store.get(key) === undefined) terminal.note(`"${name}" has no key "${key}" on this device.`)
    await store.delete(key)
    await session.deliver([store])
  })
}

export function get(terminal: Terminal, flags: Flags, name: string, key: string): Promise<void> {
  return withSession(terminal, flags, async (session) => {
    const value = (await openToRead(session, name)).get(key)
    if (value === undefined) throw new Failure(`"${name}" has no key "${key}".`, EXIT.notFound)
    printValue(terminal, value, flags)
  })
}

/** A pipe gets text and bytes exactly as they were put. */
export function printValue(terminal: Terminal, value: Value, { json }: Pick<Flags, 'json'>): void {
  const isBytes = value instanceof Uint8Array
  if (json || !(isBytes || typeof value === 'string')) terminal.printJson(isBytes ? fieldOf(value) : value)
  else if (!terminal.isScreen) terminal.write(value)
  else if (isBytes) terminal.print(`${preview(value)} Send the output to a file or a pipe to get them.`)
  else terminal.write(`${printableLines(value).replace(/\n$/, '')}\n`)
}

export function list(terminal: Terminal, flags: Flags, name?: string, prefix?: string): Promise<void> {
  return withSession(terminal, flags, async (session) => {
    if (name === undefined) {
      await session.refresh(session.group.synced())
      const names = session.group.storeNames().toSorted()
      return flags.json ? terminal.printJson(names) : names.forEach((each) => terminal.print(each))
    }
    const entries = (await openToRead(session, name)).entries(prefix)
    if (flags.json) return terminal.printJson(entries.map(([key]) => key))
    for (const [key, value] of entries) terminal.print(key, ...(terminal.isScreen ? [preview(value)] : []))
  })
}

export function exportStores(terminal: Terminal, flags: Flags, name?: string): Promise<void> {
  return withSession(terminal, flags, async (session) => {
    const stores =
      name === undefined ? await openAll(session) : new Map([[name, await openToRead(session, name)]])
    const entries = [...stores].flatMap(([store, open]) =>
      open.entries().map(([key, value]) => ({ store, key, value })),
    )
    for (const piece of writeExport(entries)) terminal.write(piece)
  })
}

export async function importStores(
  terminal: Terminal,
  flags: Flags & { readonly store?: string },
  file?: string,
): Promise<void> {
  const bytes = await terminal.read(file ?? '-', constants.MAX_STRING_LENGTH)
  const entries = readImport(bytes, sourceOf(file), flags.store)
  await withSession(terminal, flags, async (session) => {
    const stores = await openEach(
      session,
      entries.map(({ store }) => store),
    )
    await session.catchUp(allSynced(stores))
    let changed = 0
    for (const [name, store] of stores) {
      await store.transact((transaction) => {
        for (const { key, value } of entries.filter((entry) => entry.store === name)) {
          if (isDeepStrictEqual(transaction.get(key), value)) continue
          transaction.put(key, value)
          changed++
        }
      })
    }
    if (!flags.json) terminal.print(`Entries read: ${entries.length}. Changed: ${changed}.`)
    await session.deliver([...stores.values()], { entries: entries.length, changed })
  })
}

function sourceOf(file = '-'): string {
  return file === '-' ? 'Standard input' : file
}

/** A write beats all that its device has seen, whatever the clocks say. So the device looks first. */
async function openToWrite(session: Session, name: string): Promise<Store> {
  const store = await session.open(name)
  await session.catchUp(store.synced())
  return store
}

/** Opening a name makes the store for the whole group, which a mistyped one must not. */
async function checkExists(session: Session, name: string): Promise<void> {
  const exists = (): boolean => session.group.storeNames().includes(name)
  if (exists()) return
  const obstacle = await session.catchUp(session.group.synced())
  if (exists()) return
  const message = obstacle
    ? `This device has no store "${name}". ${obstacle}`
    : `There is no store "${name}".`
  throw new Failure(message, EXIT.notFound)
}

async function openToRead(session: Session, name: string): Promise<Store> {
  await checkExists(session, name)
  const store = await session.open(name)
  await session.refresh(store.synced())
  return store
}

async function openAll(session: Session): Promise<Map<string, Store>> {
  await session.catchUp(session.group.synced())
  const stores = await openEach(session, session.group.storeNames().toSorted())
  await session.refresh(allSynced(stores))
  return stores
}

async function openEach(session: Session, names: readonly string[]): Promise<Map<string, Store>> {
  const stores = new Map<string, Store>()
  for (const name of new Set(names)) stores.set(name, await session.open(name))
  return stores
}

async function allSynced(stores: ReadonlyMap<string, Store>): Promise<string[]> {
  return (await Promise.all([...stores.values()].map((store) => store.synced()))).flat()
}
