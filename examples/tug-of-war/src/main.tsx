import { useState, type ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { openTable, type Board, type Session } from 'tandem-kv/match'
import { useTable } from 'tandem-kv/react'
import { createBot, game, REACH, type Rope } from './game.ts'
import { enterGroup, invite } from './group.ts'

const root = createRoot(document.querySelector('main')!)
const fail = (error: Error): void => root.render(<p role="alert">{error.message}. Reload to go on.</p>)
addEventListener('error', (event) => fail(event.error))
const group = await enterGroup()
const table = await openTable(group, { game, createBot })

function Lobby(): ReactNode {
  const { seated, fault } = useTable(table)
  const [link, setLink] = useState('')
  const sitter = (id?: string): string => (!id ? 'the computer' : id === group.deviceId ? 'you' : 'a friend')
  return (
    <>
      <h1>Tug of war</h1>
      {fault && <p role="alert">{fault.message}</p>}
      {!link && <button onClick={() => void invite(group, setLink).catch(fail)}>Invite a friend</button>}
      {link && <input aria-label="Invite link" readOnly value={link} />}
      <button onClick={() => table.sit('A')}>Sit on the left: {sitter(seated.A)}</button>
      <button onClick={() => table.sit('B')}>Sit on the right: {sitter(seated.B)}</button>
      {(seated.A ?? seated.B) && <button onClick={() => table.start()}>Start</button>}
    </>
  )
}

function Match({ board, session }: { board: Board<Rope, 'pull'>; session: Session }): ReactNode {
  const { state, seat, phase, outcome } = board
  const news = outcome ? `${outcome.winner === 'A' ? 'Left' : 'Right'} wins` : seat ? 'Pull!' : 'Watching'
  return (
    <>
      <h1>{phase === 'paused' ? 'Waiting…' : (session.countdown ?? news)}</h1>
      <meter aria-label="Rope" min={-REACH} max={REACH} value={state.knot} />
      {seat && !outcome && (
        <button onClick={() => table.send('pull')}>{seat === 'A' ? '← Pull' : 'Pull →'}</button>
      )}
      {seat && outcome && (
        <button onClick={table.rematch}>{session.rematch[seat] ? 'Asked' : 'Again'}</button>
      )}
      <button onClick={table.leave}>Leave</button>
    </>
  )
}

function App(): ReactNode {
  const { board, session, fault } = useTable(table)
  if (fault?.code === 'OPENED_ELSEWHERE') return <p role="alert">{fault.message}</p>
  return board ? <Match board={board} session={session} /> : <Lobby />
}

root.render(<App />)
