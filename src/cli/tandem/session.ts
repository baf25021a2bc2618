/** A folder's group while one command has it open, and the waits that commands share. */
import { setTimeout as delay } from 'node:timers/promises'
import type { InternalGroup } from '../../group/internal.ts'
import { openInternalGroup } from '../../group/open-internal-group.ts'
import type { Store } from '../../group/types.ts'
import { Folder, type Membership } from './folder.ts'
import { EXIT, Failure, type Terminal } from './terminal.ts'

/** What every command but `serve` takes. */
export interface Flags {
  readonly dir: string
  readonly json?: boolean
  /** In seconds. */
  readonly timeout: number
  readonly offline?: boolean
}

/** Closing hands over what is left, but a command has done its waiting by then. */
const CLOSE_MS = 3000

export async function withSession<Result>(
  terminal: Terminal,
  flags: Flags,
  action: (session: Session) => Promise<Result>,
  folder = new Folder(flags.dir),
): Promise<Result> {
  const membership = await folder.membership()
  if (!membership) throw folder.empty()
  const { server, ...device } = membership
  const network = flags.offline ? {} : { servers: [server], mailbox: true }
  const group = await openInternalGroup({ ...device, ...network, storage: folder.storage })
  try {
    return await action(new Session(terminal, flags, group, membership))
  } finally {
    terminal.progress(null)
    await Promise.race([group.close(), delay(CLOSE_MS)])
  }
}

export class Session {
  readonly group: InternalGroup
  readonly server: string
  readonly #terminal: Terminal
  readonly #flags: Flags
  readonly #stores = new Set<Store>()
  #carried: ReturnType<Store['status']>['transfer'] = null
  #deadline: NodeJS.Timeout | undefined
  /** After one round that ran out of time, no other is waited for. */
  #gaveUp = false

  constructor(terminal: Terminal, flags: Flags, group: InternalGroup, { server }: Membership) {
    this.#terminal = terminal
    this.#flags = flags
    this.group = group
    this.server = server
    group.onCarry((progress) => {
      this.#carried = progress
      this.#showTransfers()
      this.#deadline?.refresh()
    })
  }

  async open(name: string): Promise<Store> {
    const store = await this.group.openStore(name)
    // It would seem empty.
    if (!store.status().loaded) throw new Failure(`Cannot read the store "${name}" in ${this.#flags.dir}.`)
    if (!this.#stores.has(store)) store.onStatus(() => this.#showTransfers())
    this.#stores.add(store)
    return store
  }

  /** One round with the mailbox and whoever is online. Resolves to why it may have missed something, if it may. */
  async catchUp(synced: Promise<readonly string[]>): Promise<string | null> {
    // It rejects at close if nobody has waited for it.
    synced.catch(() => {})
    if (this.#flags.offline) return null
    const peers = this.#gaveUp ? null : await this.wait('Still syncing', synced)
    this.#gaveUp = !peers
    if (!peers) return this.obstacle() ?? 'The server does not answer in time.'
    return peers.length > 0 && !this.group.status().removed ? null : this.obstacle()
  }

  /** As `catchUp`, for a command that goes on to show this device's copy. */
  async refresh(synced: Promise<readonly string[]>): Promise<void> {
    const obstacle = await this.catchUp(synced)
    if (obstacle) this.#terminal.note(`${obstacle} This device's copy may be out of date.`)
  }

  /** Prints the result with `--json`, and fails unless the stores' writes have left this device. */
  async deliver(stores: readonly Store[], result: object = {}): Promise<void> {
    const delivering = Promise.all(stores.map((store) => store.delivered()))
    const delivered = await this.wait('Stored here, and waiting to deliver it', delivering).catch(() => null)
    if (this.#flags.json) this.#terminal.printJson({ ...result, delivered: delivered !== null })
    if (delivered) return
    const obstacle = this.obstacle() ?? 'Nobody has confirmed it.'
    const outlook = this.group.status().removed ? '' : ' It is sent when a later command uses the store.'
    throw new Failure(`Stored only on this device. ${obstacle}${outlook}`, EXIT.undelivered)
  }

  /** Null if `--timeout` passes with no progress. */
  async wait<Result>(doing: string, waiting: Promise<Result>): Promise<Result | null> {
    const terminal = this.#terminal
    const late = new Promise<null>((resolve) => {
      this.#deadline = setTimeout(resolve, this.#flags.timeout * 1000, null)
    })
    const reason = (): string => `${doing}… ${this.obstacle() ?? ''}`.trim()
    return terminal.explaining(reason, terminal.unlessStopped(Promise.race([waiting, late]))).finally(() => {
      clearTimeout(this.#deadline)
      this.#deadline = undefined
    })
  }

  /** Resolves once the group is as `holds` wants it. */
  until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      if (holds()) resolve()
      else this.group.subscribe(() => holds() && resolve())
    })
  }

  /** Why a write might reach no other device now. */
  obstacle(): string | null {
    const { server, mailbox, removed, outdated, saving } = this.group.status()
    if (removed) return 'This device was removed from the group. It can join again with a new invite.'
    if (!saving) return `Cannot write to ${this.#flags.dir}.`
    if (outdated === 'this') return 'The group uses a newer version of Tandem. Update this device.'
    if (mailbox === 'ready') return null
    if (mailbox === 'full') return `The mailbox at ${this.server} is full.`
    if (server === 'refused') return `${this.server} is too busy to take this device.`
    if (server !== 'connected') return `No Tandem server answers at ${this.server}.`
    if (this.group.peers().some(({ path }) => path !== 'none')) return null
    return `No other device is online, and ${this.server} has no mailbox that works.`
  }

  #showTransfers(): void {
    const transfers = [...this.#stores]
      .flatMap((store) => store.status().transfer ?? [])
      .concat(this.#carried ?? [])
    const sum = (part: 'done' | 'total'): number => transfers.reduce((bytes, one) => bytes + one[part], 0)
    this.#terminal.progress(transfers.length > 0 ? { done: sum('done'), total: sum('total') } : null)
    if (sum('done') > 0) this.#deadline?.refresh()
  }
}
