import type { InternalGroup, InternalGroupOptions } from '../group/internal.ts'
import { openInternalGroup } from '../group/open-internal-group.ts'
import { createSecret } from '../group/secret.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import type { StoreStorage } from '../store/storage/storage.ts'
import { SERVER, SimulatedNetwork, type SimulatedHost } from './simulated-network.ts'

export interface SimulatedDevice {
  readonly id: string
  readonly host: SimulatedHost
  readonly group: InternalGroup
  readonly storage: StoreStorage
}

type DeviceOptions = Parameters<SimulatedNetwork['addHost']>[0] &
  Partial<Pick<InternalGroupOptions, 'storage' | 'secret' | 'mailbox' | 'bare' | 'now'>>

/** The members of one group on a simulated network. */
export class SimulatedDevices {
  readonly network = new SimulatedNetwork()
  readonly secret = createSecret()

  /** Opening a name again with its storage is a reload of that device. */
  async open(
    name: string,
    {
      storage = memoryStorage(),
      secret = this.secret,
      mailbox,
      bare = false,
      now,
      ...options
    }: DeviceOptions = {},
  ): Promise<SimulatedDevice> {
    const [id, host] = [`device-${name}`, this.network.addHost(options)]
    const group = await openInternalGroup({
      secret,
      mailbox,
      bare,
      ...(now && { now }),
      servers: [SERVER],
      deviceId: id,
      deviceName: name,
      storage,
      platform: host,
    })
    return { id, host, group, storage }
  }
}
