import { createContext, distributedDeviceManager, type Want } from 'tandem-kv/harmony'
import { BUNDLE_NAME, openDatabase, readGame, writeGame } from './database.ts'
import { listDevices } from './devices-page.ts'
import { GamePage, type Player } from './game-page.ts'
import { enterGroup, followInvite, invite } from './group.ts'
import { isOver, newGame, type Game, type Seat } from './rules.ts'
import { element, showError, showPage, showToast } from './screen.ts'

/** From a want's parameters, or from what this device kept of them. */
function playerOf({ seat, partner, match }: Want['parameters'] = {}): Player | undefined {
  const isValid = (seat === 'A' || seat === 'B') && typeof partner === 'string' && typeof match === 'string'
  return isValid ? { seat, partner, match } : undefined
}

async function main(): Promise<void> {
  let page: GamePage | undefined
  /** The device that this one is starting. */
  let calling: string | undefined

  const isLinkGood = await followInvite()
  const group = await enterGroup()
  const context = createContext({ group, bundleName: BUNDLE_NAME, abilities: { GameAbility } })
  const devices = distributedDeviceManager.createDeviceManager(BUNDLE_NAME)
  const database = openDatabase(context)
  const ownId = devices.getLocalDeviceNetworkId()

  /** The group has one board. A game gives it up to its own two players, or when one of them is away. */
  function isBoardTaken(game: Game, partner: string): boolean {
    const players = game.match.split(' ').slice(0, 2)
    const present = [ownId, ...devices.getAvailableDeviceListSync().map(({ networkId }) => networkId)]
    const areAllIn = (ids: string[]): boolean => players.every((id) => ids.includes(id))
    return !isOver(game) && areAllIn(present) && !areAllIn([ownId, partner])
  }

  /** Runs when the other device presses A or B. What it throws is shown over there. */
  async function GameAbility(want: Want): Promise<void> {
    const player = playerOf(want.parameters)
    if (!player) throw new Error('The want names no seat')
    const store = await database
    const isTaken = isBoardTaken(await readGame(store), player.partner)
    // If both press at once, the lower id has its way.
    const isCalling = calling !== undefined && (calling !== player.partner || ownId < calling)
    if (isTaken || isCalling) throw new Error(`${devices.getLocalDeviceName()} is busy`)
    await writeGame(store, newGame(player.match))
    await goTo(player)
  }

  async function startGame(partner: string, seat: Seat): Promise<void> {
    const game = await readGame(await database)
    if (calling) return
    if (isBoardTaken(game, partner)) return showToast('A game is under way. Try again when it is over.')
    calling = partner
    showToast(`Starting ${devices.getDeviceName(partner)}…`)
    const match = `${ownId} ${partner} ${Date.now()}`
    try {
      await context.startAbility({
        deviceId: partner,
        bundleName: BUNDLE_NAME,
        abilityName: 'GameAbility',
        parameters: { seat: seat === 'A' ? 'B' : 'A', partner: ownId, match },
      })
      await goTo({ seat, partner, match })
    } catch (error) {
      // With a page, the other device has started this one meanwhile.
      if (!page) throw error
    } finally {
      calling = undefined
    }
  }

  /** The game, or without a player the device list. It holds for every tab, and for the next visit. */
  function goTo(player?: Player): Promise<void> {
    localStorage.setItem('player', JSON.stringify(player ?? {}))
    return show()
  }

  async function show(): Promise<void> {
    const store = await database
    const player = playerOf(JSON.parse(localStorage.getItem('player') ?? '{}'))
    page?.close()
    page = player && new GamePage(store, devices, player)
    showPage(page ? 'game-page' : 'devices-page')
  }

  async function leave(): Promise<void> {
    await page?.leave()
    await goTo()
  }

  async function addDevice(): Promise<void> {
    const showLink = (link: string): void => {
      element('link').setAttribute('value', link)
      element('invitation').hidden = !link
      element('invite').hidden = Boolean(link)
    }
    await invite(group, showLink).finally(() => showLink(''))
  }

  listDevices(devices, (partner, seat) => void startGame(partner, seat).catch(showError))
  element('invite').addEventListener('click', () => void addDevice().catch(showError))
  element('link').addEventListener(
    'click',
    ({ target }) => target instanceof HTMLInputElement && target.select(),
  )
  element('leave').addEventListener('click', () => void leave().catch(showError))
  addEventListener('storage', ({ key }) => key === 'player' && void show().catch(showError))
  await show()
  if (!isLinkGood) showToast('That link did not work. Ask for a new one.')
}

main().catch(showError)
