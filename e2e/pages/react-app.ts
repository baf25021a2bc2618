import { createElement as h, StrictMode, useEffect, useState } from 'react'
import { hydrateRoot, type Root } from 'react-dom/client'
import { renderToString } from 'react-dom/server'
import {
  GroupProvider,
  useEntries,
  useGroup,
  useMembers,
  usePairing,
  useStatus,
  useStore,
} from '../../src/entries/react.ts'

/** What the hooks gave at the last render. */
export let hooks
/** How often the component's effect has run, which shows that StrictMode is at work. */
export let mounts = 0
export let root: Root

let invite: string | undefined

function Probe() {
  const [name, setName] = useState('list')
  const store = useStore(name)
  const latest = { store, setName, group: useGroup(), pairing: usePairing() }
  const { join, step } = latest.pairing
  useEffect(() => void (hooks = latest))
  useEffect(() => {
    mounts++
    // As a page that takes a token out of its address: the second run finds none.
    if (invite) join(invite)
    invite = undefined
  }, [join])
  const shown = [
    useStatus().ready ? 'ready' : 'opening',
    step,
    `keys: ${useEntries(store)
      .map(([key]) => key)
      .join()}`,
    `members: ${useMembers()
      .map((member) => `${member.name} ${member.path}`)
      .join()}`,
    useStatus(store).delivered ? 'delivered' : 'waiting',
  ]
  return h('output', null, shown.join('; '))
}

const app = (props) => h(StrictMode, null, h(GroupProvider, { ...props }, h(Probe)))

/** Renders as a server would, and hydrates. Returns the server's text. */
export function start(props, token?: string): string {
  invite = token
  document.body.innerHTML = `<main>${renderToString(app(props))}</main>`
  const text = document.body.textContent
  root = hydrateRoot(document.querySelector('main'), app(props))
  return text
}

export function render(props): void {
  root.render(app(props))
}
