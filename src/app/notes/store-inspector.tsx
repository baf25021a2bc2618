import { useState, useSyncExternalStore, type ReactNode } from 'react'
import type { SharedStore } from '../../group/internal.ts'
import { STORE_NAME as MATCH_STORE } from '../../match/records/match-store.ts'
import { useEntries } from '../../react/hooks.ts'
import type { Value } from '../../store/types.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { nameOf, type People } from '../rooms/people.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { CHAT_STORE } from '../session/shared-stores.ts'
import { SearchField } from '../ui/fields.tsx'
import { matches } from './note.ts'
import { Time } from './time.tsx'
import { words as noteWords } from './words.ts'
import './store-inspector.css'

const words = noteWords.inspector
const PAGE_ROWS = 100
/** A value may be megabytes long. */
const SHOWN_CHARACTERS = 2000

/** Every shared store's keys as they are, for the curious. It changes nothing. */
export function StoreInspector({ open }: { readonly open: OpenRoom }): ReactNode {
  const { people } = useRoomView(open)
  const stores = useSyncExternalStore(open.group.subscribe, () => open.group.sharedStores())
  const [search, setSearch] = useState('')
  return (
    <>
      <h2 className="caption">{words.title}</h2>
      <div className="field-row">
        <SearchField label={words.search} value={search} onText={setSearch} />
      </div>
      <div className="sheet-scroll store-tables" tabIndex={0} role="group" aria-label={words.stores}>
        {[...stores].sort(byInterest).map((shared) => (
          <StoreTable key={shared.name} shared={shared} people={people} search={search} />
        ))}
        <p className="muted no-rows">{noteWords.noHits}</p>
      </div>
    </>
  )
}

/** The match, whose keys tick, comes first, and the long list of messages last. */
function byInterest(a: SharedStore, b: SharedStore): number {
  const rank = ({ name }: SharedStore): number => (name === MATCH_STORE ? 0 : name === CHAT_STORE ? 2 : 1)
  return rank(a) - rank(b) || a.name.localeCompare(b.name)
}

interface StoreTableProps {
  readonly shared: SharedStore
  readonly people: People
  readonly search: string
}

function StoreTable({ shared: { name, store }, people, search }: StoreTableProps): ReactNode {
  const [limit, setLimit] = useState(PAGE_ROWS)
  const entries = useEntries(store)
  const rows = search ? entries.filter(([key, value]) => matches(search, [key, asText(value)])) : entries
  if (rows.length === 0) return null
  return (
    <>
      <table className="store-table">
        <caption>{name}</caption>
        <thead>
          <tr>
            {Object.values(words.columns).map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit).map(([key, value]) => {
            const [text, written] = [asText(value), store.describe(key)]
            return (
              <tr key={key}>
                <th scope="row">{key}</th>
                <td>{text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)} …` : text}</td>
                <td>
                  {written && nameOf(written.writer, people)}
                  {/* A default has no time. */}
                  {written && written.time > 0 && <Time time={written.time} exact />}
                </td>
              </tr>
            )
          })}
        </tbody>
      </table>
      {rows.length > limit && (
        <button type="button" className="button" onClick={() => setLimit(limit + PAGE_ROWS)}>
          {words.more(rows.length - limit)}
        </button>
      )}
    </>
  )
}

function asText(value: Value): string {
  if (value instanceof Uint8Array) return words.bytes(value.length)
  return typeof value === 'string' ? value : JSON.stringify(value)
}
