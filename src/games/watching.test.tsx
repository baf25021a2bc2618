import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test, vi } from 'vitest'
import { bySeat, seatsOf } from '../match/game.ts'
import { GAMES } from './index.ts'
import { startLabels } from './kit/start-labels.ts'

vi.mock('./kit/input.ts', async (original) => ({ ...(await original()), usePortrait: () => false }))
vi.mock('./puzzle/ui/pictures.ts', async (original) => ({
  ...(await original()),
  usePicture: () => ({ url: 'x' }),
}))

const names = { A: 'Alice', B: 'Bob', C: 'Cleo', D: 'Maximiliana' }
const Slot = ({ children }) => children

test.each([
  ['maze', 'pellets left'],
  ['snake', 'Level 3'],
  ['gomoku', 'Alice to move'],
  ['hide', 'Both stay hidden until the end'],
  ['puzzle', 'Maximiliana has'],
])('a watcher of %s reads "%s", and has no controls, no "you" and no score', async (id, line) => {
  const kit = await GAMES.find((listing) => listing.id === id).load()
  const { game, Board } = kit
  const options = Object.fromEntries(kit.optionFields.map(({ key, initial }) => [key, initial]))
  const setup = { options, seed: 1, round: 0, players: game.players.max }
  const whole = game.setup(setup)
  const state = game.viewForWatcher?.(game.viewFor(whole, 'B'), setup) ?? whole
  const view = {
    game,
    state,
    seat: null,
    seats: seatsOf(setup.players),
    lineup: 'party',
    phase: 'playing',
    outcome: null,
    pending: bySeat(() => []),
    scores: bySeat(() => 5),
  }
  const page = (seat) =>
    renderToStaticMarkup(<Board view={{ ...view, seat }} names={names} Info={Slot} Actions={Slot} />)
  const forPlayers = /\byour?\b|swipe|class="button/i

  expect(page('A')).toMatch(forPlayers)
  expect(page(null)).not.toMatch(forPlayers)
  expect(page(null)).toContain(line)
  expect([kit.finalScore(view), kit.cues(view, view)]).toEqual([null, []])
})

test('at the start a player’s own figure is pointed out, and for a watcher every figure', () => {
  const labels = (seat) => startLabels({ seat, seats: seatsOf(4), lineup: 'party' }, names, 'You')
  expect([labels('C'), labels(null)]).toEqual([{ C: 'You' }, { ...names, D: 'Maximilia…' }])
})
