import { distributedKVStore, type distributedDeviceManager } from 'tandem-kv/harmony'
import { readGame, writeGame, type Store } from './database.ts'
import { CELL, DIRECTION_KEY, isOver, step, type Game, type Seat } from './rules.ts'
import { create, element, showError } from './screen.ts'

const TICK_MS = 220
/** In the order of their numbers, from 1. */
const DIRECTIONS = [
  { button: 'left', keys: ['ArrowLeft', 'KeyA'] },
  { button: 'up', keys: ['ArrowUp', 'KeyW'] },
  { button: 'right', keys: ['ArrowRight', 'KeyD'] },
  { button: 'down', keys: ['ArrowDown', 'KeyS'] },
]
const CLASSES = new Map(Object.entries(CELL).map(([name, cell]) => [cell, name.toLowerCase()]))

/** The parameters of the want that opens this page. */
export interface Player {
  seat: Seat
  /** The other device's network id. */
  partner: string
  match: string
}

export class GamePage {
  readonly #store: Store
  readonly #devices: distributedDeviceManager.DeviceManager
  readonly #player: Player
  readonly #controls = new AbortController()
  readonly #timer: ReturnType<typeof setInterval> | undefined
  readonly #observer = (): void => void this.#draw().catch(showError)
  #ticks = 0

  constructor(store: Store, devices: distributedDeviceManager.DeviceManager, player: Player) {
    this.#store = store
    this.#devices = devices
    this.#player = player
    store.on('dataChange', distributedKVStore.SubscribeType.SUBSCRIBE_TYPE_ALL, this.#observer)
    devices.on('deviceStateChange', this.#observer)
    // Only A moves the pieces, so the two boards cannot disagree. B writes its direction, and draws.
    if (player.seat === 'A') this.#timer = setInterval(() => void this.#tick().catch(showError), TICK_MS)
    this.#listenToControls()
    this.#observer()
  }

  close(): void {
    clearInterval(this.#timer)
    this.#controls.abort()
    this.#store.off('dataChange', this.#observer)
    this.#devices.off('deviceStateChange', this.#observer)
  }

  /** Ends the game for both, unless a newer one has taken its place. */
  async leave(): Promise<void> {
    if ((await readGame(this.#store)).match === this.#player.match)
      await writeGame(this.#store, { match: '' })
  }

  #isPartnerHere(): boolean {
    return this.#devices
      .getAvailableDeviceListSync()
      .some(({ networkId }) => networkId === this.#player.partner)
  }

  #isRunning(game: Game): boolean {
    return game.match === this.#player.match && !isOver(game) && this.#isPartnerHere()
  }

  async #tick(): Promise<void> {
    const game = await readGame(this.#store)
    // Each tab of A's device has a timer, and two must not double the speed.
    if (!this.#isRunning(game) || Math.abs(Date.now() - game.moved_at) < TICK_MS * 0.75) return
    const next = step(game, this.#ticks++)
    if (next.array !== game.array) await writeGame(this.#store, { ...next, moved_at: Date.now() })
  }

  async #steer(direction: number): Promise<void> {
    if (this.#isRunning(await readGame(this.#store)))
      await this.#store.put(DIRECTION_KEY[this.#player.seat], direction)
  }

  #listenToControls(): void {
    const { signal } = this.#controls
    DIRECTIONS.forEach(({ button, keys }, index) => {
      const steer = (): void => void this.#steer(index + 1).catch(showError)
      // A finger steers as it lands. A click also comes from Enter and from screen readers.
      for (const type of ['pointerdown', 'click']) element(button).addEventListener(type, steer, { signal })
      const onKey = (event: KeyboardEvent): void => {
        if (!keys.includes(event.code) || event.ctrlKey || event.metaKey || event.altKey) return
        event.preventDefault()
        steer()
      }
      addEventListener('keydown', onKey, { signal })
    })
  }

  async #draw(): Promise<void> {
    const game = await readGame(this.#store)
    const isOthers = ![this.#player.match, ''].includes(game.match)
    element('seat').textContent = isOthers ? 'Watching' : `You are ${this.#player.seat}`
    element('status').textContent = this.#statusOf(game)
    element('pad').inert = !this.#isRunning(game)
    element('A_Score').textContent = String(game.A_Score)
    element('B_Score').textContent = String(game.B_Score)
    element('board').replaceChildren(...Array.from(game.array, (cell) => create('i', '', CLASSES.get(cell))))
  }

  #statusOf(game: Game): string {
    const { match, seat } = this.#player
    if (game.match !== match) return game.match ? 'Another game has begun' : 'The other player has left'
    if (isOver(game)) {
      if (game.A_Score === game.B_Score) return 'A draw'
      return game.A_Score > game.B_Score ? 'A wins' : 'B wins'
    }
    if (!this.#isPartnerHere()) return 'Paused: the other device is away'
    return game.array.includes(CELL[seat]) ? 'Steer with the arrows' : 'The monster caught you'
  }
}
