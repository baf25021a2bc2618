import type { distributedDeviceManager } from 'tandem-kv/harmony'
import type { Seat } from './rules.ts'
import { create, element } from './screen.ts'

/** Lists the devices within reach, each with a button for the seat that this device is to take. */
export function listDevices(
  devices: distributedDeviceManager.DeviceManager,
  onChoice: (networkId: string, seat: Seat) => void,
): void {
  function row({ deviceName, networkId }: distributedDeviceManager.DeviceBasicInfo): HTMLElement {
    const item = create('li', '')
    item.append(create('span', deviceName))
    const seats: Seat[] = ['A', 'B']
    for (const seat of seats) {
      const button = create('button', seat, seat.toLowerCase())
      button.setAttribute('aria-label', `Play as ${seat} with ${deviceName}`)
      button.addEventListener('click', () => onChoice(networkId, seat))
      item.append(button)
    }
    return item
  }

  function draw(): void {
    const rows = devices.getAvailableDeviceListSync().map(row)
    const hint = rows.length > 0 ? 'Choose your seat, A or B.' : 'No other device is within reach.'
    element('own-name').textContent = `This is ${devices.getLocalDeviceName()}. ${hint}`
    element('devices').replaceChildren(...rows)
  }

  devices.on('deviceStateChange', draw)
  draw()
}
