import { useState, type JSX } from 'react'
import type { Store } from 'tandem-kv'
import { useEntries, useGroup, useStatus, useStore, useValue } from 'tandem-kv/react'

/** Ticks and quantities have keys of their own, and each phone counts in its own, so changes made at once all last. */
interface Shopping {
  [key: `item/${string}`]: { id: string; name: string }
  [key: `ticked/${string}`]: boolean
  [key: `more/${string}/${string}`]: number
}

export function List(): JSX.Element {
  const list = useStore<Shopping>('shopping')
  const items = useEntries(list, 'item/')
  const { delivered } = useStatus(list)
  const { error, removed, saving } = useStatus()
  const me = useGroup()?.deviceId
  const [draft, setDraft] = useState('')
  if (!list || !me) return <p role="status">{error?.message ?? 'Opening…'}</p>

  const add = (): void => {
    const [id, name] = [`${Date.now()}-${me}`, draft.trim()]
    if (name) void list.put(`item/${id}`, { id, name })
    setDraft('')
  }
  const clear = (): Promise<void> =>
    list.transact((tx) => {
      for (const [key, { id }] of items.filter(([, item]) => tx.get(`ticked/${item.id}`))) {
        tx.delete(key)
        tx.delete(`ticked/${id}`)
        for (const [share] of list.entries(`more/${id}/`)) tx.delete(share)
      }
    })
  return (
    <>
      <form action={add}>
        <input
          aria-label="New item"
          placeholder="New item"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
        <button>Add</button>
      </form>
      <button onClick={() => void clear()}>Clear ticked items</button>
      {items.map(([key, item]) => (
        <Item key={key} list={list} me={me} {...item} />
      ))}
      <p role="status">{delivered ? '✓ Delivered' : '◷ Changes not delivered yet'}</p>
      {removed && <p role="alert">This phone was removed, and syncs no more.</p>}
      {!saving && <p role="alert">This phone cannot save. Keep the page open.</p>}
    </>
  )
}

function Item(props: { list: Store<Shopping>; me: string; id: string; name: string }): JSX.Element {
  const { list, me, id, name } = props
  const ticked = useValue(list, `ticked/${id}`) ?? false
  const total = useEntries(list, `more/${id}/`).reduce((sum, [, more]) => sum + more, 1)
  const quantity = Math.max(1, total)
  const countTo = (wanted: number): Promise<void> =>
    list.put(`more/${id}/${me}`, (list.get(`more/${id}/${me}`) ?? 0) + wanted - total)
  return (
    <div role="group" aria-label={name}>
      <label>
        <input type="checkbox" checked={ticked} onChange={() => void list.put(`ticked/${id}`, !ticked)} />
        <span>{name}</span>
      </label>
      <button aria-label="Fewer" disabled={quantity === 1} onClick={() => void countTo(quantity - 1)}>
        −
      </button>
      <data value={quantity}>{quantity}</data>
      <button aria-label="More" onClick={() => void countTo(quantity + 1)}>
        +
      </button>
    </div>
  )
}
