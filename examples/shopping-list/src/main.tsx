import { StrictMode, useState, type JSX } from 'react'
import { createRoot } from 'react-dom/client'
import { GroupProvider } from 'tandem-kv/react'
import { Devices } from './devices.tsx'
import { List } from './list.tsx'
import { Pairing } from './pairing.tsx'

localStorage.setItem('name', localStorage.getItem('name') ?? `Phone ${Date.now() % 1000}`)

function App(): JSX.Element {
  const [name, setName] = useState(localStorage.getItem('name') ?? '')
  function rename(typed: string): void {
    localStorage.setItem('name', typed)
    setName(typed)
  }
  return (
    <GroupProvider servers={[location.origin]} mailbox deviceName={name}>
      <h1>Shopping list</h1>
      <List />
      <h2>Phones</h2>
      <label>
        This one
        <input defaultValue={name} onBlur={({ target }) => rename(target.value.trim() || name)} />
      </label>
      <Devices />
      <Pairing />
    </GroupProvider>
  )
}

const main = document.querySelector('main')
if (main)
  createRoot(main).render(
    <StrictMode>
      <App />
    </StrictMode>,
  )
