import { useState, type ReactNode } from 'react'
import type { SharedStore } from '../../group/internal.ts'
import { locale } from '../../i18n/language.ts'
import { useEntries } from '../../react/hooks.ts'
import type { Value } from '../../store/types.ts'
import { ignoreStorageFailure, NOTES_STORE, splitKey } from '../session/shared-stores.ts'
import { Icon } from '../ui/icons.tsx'
import { LinkedText } from '../ui/linked-text.tsx'
import { MAX_NOTE_LENGTH, type NoteDraft } from './notes.tsx'
import { nameOf, type People } from '../rooms/people.ts'
import { words } from './words.ts'
import './store-table.css'

const PAGE_ROWS = 100
const TIME_OF_DAY = new Intl.DateTimeFormat(locale, { timeStyle: 'medium' })
const DAY_AND_TIME = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' })

interface StoreTableProps {
  readonly shared: SharedStore
  readonly people: People
  readonly search: string
  readonly onEdit: (draft: NoteDraft) => void
}

export function StoreTable({ shared, people, search, onEdit }: StoreTableProps): ReactNode {
  const [limit, setLimit] = useState(PAGE_ROWS)
  const isNotes = shared.name === NOTES_STORE
  const caption = words.store(shared.name)
  const wanted = fold(search.trim())
  const rows = useEntries(shared.store)
    .map(([key, value]) => {
      const written = shared.replica.describe(key)
      return {
        key,
        name: isNotes ? splitKey(key).name : key,
        text: asText(value),
        writer: written ? nameOf(written.writer, people) : '',
        time: written?.time,
      }
    })
    .filter(({ name, text, writer }) =>
      [caption, name, writer, text].some((field) => fold(field).includes(wanted)),
    )
  if (rows.length === 0) return null

  return (
    <>
      <table className="store-table">
        <caption>{caption}</caption>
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
          {rows.slice(0, limit).map(({ key, name, text, writer, time }) => (
            <tr key={key}>
              <th scope="row">{name}</th>
              <td className={isNotes ? 'note-text' : 'raw-value'}>
                {isNotes ? <LinkedText>{shorten(text)}</LinkedText> : shorten(text)}
              </td>
              <td>
                {writer}
                {time !== undefined && <Time time={time} />}
                {isNotes && splitKey(key).author === people.own.id && (
                  <span className="row-actions">
                    <button
                      type="button"
                      className="icon-button"
                      aria-label={words.edit(name)}
                      onClick={() => onEdit({ replaces: key, name, text })}
                    >
                      <Icon name="edit" />
                    </button>
                    <button
                      type="button"
                      className="icon-button"
                      aria-label={words.delete(name)}
                      onClick={() => void ignoreStorageFailure(shared.store.delete(key))}
                    >
                      <Icon name="bin" />
                    </button>
                  </span>
                )}
              </td>
            </tr>
          ))}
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

function Time({ time }: { readonly time: number }): ReactNode {
  const [today] = useState(() => new Date().toDateString())
  const date = new Date(time)
  return (
    <time className="muted" dateTime={date.toISOString()}>
      {(date.toDateString() === today ? TIME_OF_DAY : DAY_AND_TIME).format(date)}
    </time>
  )
}

/** A search ignores case, and the full width in which a Chinese keyboard may type digits and letters. */
function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase()
}

function asText(value: Value): string {
  if (value instanceof Uint8Array) return words.bytes(value.length)
  return typeof value === 'string' ? value : JSON.stringify(value)
}

/** A value may be megabytes long. */
function shorten(text: string): string {
  return text.length > MAX_NOTE_LENGTH ? `${text.slice(0, MAX_NOTE_LENGTH)} …` : text
}
