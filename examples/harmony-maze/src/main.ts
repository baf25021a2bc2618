import { createContext, distributedDeviceManager, type Want } from 'tandem-kv/harmony'
import { BUNDLE_NAME, openDatabase, readGame, writeGame } from './database.ts'
import { listDevices } from './devices-page.ts'
import { GamePage, type Player } from './game-page.ts'
import { enterGroup, invite } from './group.ts'
import { newGame, type Seat } from './rules.ts'
import { element, showError, showPage } from './screen.ts'

/** From a want's parameters, or from what this tab kept of them. */
function playerOf({ seat, partner, match }: Want['parameters'] = {}): Player | undefined {
  const isValid = (seat === 'A' || seat === 'B') && typeof partner === 'string' && typeof match === 'string'
  return isValid ? { seat, partner, match } : undefined
}

async function main(): Promise<void> {
  let page: GamePage | undefined
  let isStarting = false

  const group = await enterGroup()
  const context = createContext({ group, bundleName: BUNDLE_NAME, abilities: { GameAbility } })
  const devices = distributedDeviceManager.createDeviceManager(BUNDLE_NAME)
  const database = openDatabase(context)

  /** Runs when the other device presses A or B. What it throws is shown over there. */
  async function GameAbility(want: Want): Promise<void> {
    const player = playerOf(want.parameters)
    if (!player) throw new Error('The want names no seat')
    const store = await database
    const isTaken = page?.partner !== player.partner && page?.isRunning(await readGame(store))
    // If both press at once, each refuses the other.
    if (isStarting || isTaken) throw new Error(`${devices.getLocalDeviceName()} is busy`)
    await writeGame(store, newGame(player.match))
    await show(player)
  }

  async function startGame(partner: string, seat: Seat): Promise<void> {
    if (isStarting) return
    isStarting = true
    const match = `${devices.getLocalDeviceNetworkId()} ${Date.now()}`
    try {
      await context.startAbility({
        deviceId: partner,
        bundleName: BUNDLE_NAME,
        abilityName: 'GameAbility',
        parameters: { seat: seat === 'A' ? 'B' : 'A', partner: devices.getLocalDeviceNetworkId(), match },
      })
      await show({ seat, partner, match })
    } finally {
      isStarting = false
    }
  }

  /** The game, or without a player the device list. The tab remembers which, for a reload. */
  async function show(player?: Player): Promise<void> {
    const store = await database
    sessionStorage.setItem('player', JSON.stringify(player ?? {}))
    page?.close()
    page = player && new GamePage(store, devices, player)
    showPage(page ? 'game-page' : 'devices-page')
  }

  async function addDevice(): Promise<void> {
    const invitation = element('invitation')
    await invite(group, (link) => {
      invitation.querySelector('input')?.setAttribute('value', link)
      invitation.hidden = false
    }).finally(() => (invitation.hidden = true))
  }

  listDevices(devices, (partner, seat) => void startGame(partner, seat).catch(showError))
  element('invite').addEventListener('click', () => void addDevice().catch(showError))
  element('leave').addEventListener(
    'click',
    () =>
      void page
        ?.leave()
        .then(() => show())
        .catch(showError),
  )
  await show(playerOf(JSON.parse(sessionStorage.getItem('player') ?? '{}')))
}

main().catch(showError)
