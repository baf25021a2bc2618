import { connectionTo } from '../net/connection-to.ts'
import type { Connection } from '../net/connection.ts'
import type { Membership } from './members/membership.ts'
import type { Transport } from './transport.ts'
import type { GroupStatus, Member, Peer } from './types.ts'

interface Sources {
  readonly transport: Transport | null
  readonly membership: Membership | undefined
  /** Whether the members' store or the secret may have changed. */
  readonly rosterChanged: boolean
  readonly saving: boolean
  readonly closed: boolean
  /** Whether a later version has written to storage. */
  readonly isOutdated: boolean
}

/** What a group shows of itself. Each part stays the same object until something in it changes. */
export class Overview {
  peers: readonly Peer[] = Object.freeze([])
  members: readonly Member[] = Object.freeze([])
  storeNames: readonly string[] = Object.freeze([])
  status: GroupStatus = { server: 'none', mailbox: 'off', saving: true, removed: false, outdated: null }
  readonly #ownId: string
  readonly #now: () => number
  readonly #uses: Readonly<Record<'server' | 'mailbox', boolean>>
  #roster: readonly Omit<Member, 'path'>[] = []
  #online = new Set<string>()

  constructor(ownId: string, now: () => number, uses: Readonly<Record<'server' | 'mailbox', boolean>>) {
    this.#ownId = ownId
    this.#now = now
    this.#uses = uses
  }

  update(sources: Sources): void {
    const { transport, membership, rosterChanged } = sources
    this.peers = ifChanged(this.peers, this.#listPeers(transport?.mesh.connections ?? []))
    const before = this.#online
    this.#online = new Set(this.peers.flatMap(({ id, path }) => (path === 'none' ? [] : [id])))
    const cameOrWent = this.peers.filter(({ id }) => before.has(id) !== this.#online.has(id))
    if (membership && (rosterChanged || cameOrWent.length > 0)) {
      const { roster, secret } = membership
      for (const { id } of cameOrWent) roster.noteSeen(id)
      this.#roster = roster.list(secret).filter(({ id }) => id !== this.#ownId)
      this.storeNames = ifChanged(this.storeNames, roster.storeNames())
    }
    this.members = ifChanged(this.members, this.#listMembers())
    this.status = ifChanged(this.status, this.#statusOf(sources))
  }

  #listPeers(connections: readonly Connection[]): Peer[] {
    const names = new Map(
      [...this.peers, ...connections.map(({ greeting }) => greeting)].map(({ id, name }) => [id, name]),
    )
    names.delete(this.#ownId)
    return Array.from(names, ([id, name]) => {
      const connection = connectionTo(id, connections)
      return { id, name, path: connection?.path ?? 'none', rttMs: connection?.timing?.rttMs ?? null }
    })
  }

  /** A device that is online is listed even before its card has come. */
  #listMembers(): Member[] {
    const members = new Map<string, Member>(
      this.#roster.map(({ id, name, lastSeen }) => [id, { id, name, path: 'none', lastSeen }]),
    )
    for (const { id, name, path } of this.peers) {
      if (path === 'none') continue
      const known = members.get(id) ?? this.members.find((member) => member.id === id)
      members.set(id, { id, name, path, lastSeen: known?.lastSeen ?? this.#now() })
    }
    return [...members.values()].sort((a, b) => (a.id < b.id ? -1 : 1))
  }

  #statusOf({ transport, membership, saving, closed, isOutdated }: Sources): GroupStatus {
    const removed = membership?.removed ?? false
    // With no transport and none of these, a removal is being followed.
    const isBack = !removed && !closed && !isOutdated
    const mismatch = isOutdated || transport?.mailbox?.isOutdated ? 'ours-older' : transport?.mesh.mismatch
    return {
      server: transport?.mesh.serverStatus ?? (isBack && this.#uses.server ? 'connecting' : 'none'),
      mailbox: transport?.mailbox?.status ?? (isBack && this.#uses.mailbox ? 'unavailable' : 'off'),
      saving,
      removed,
      outdated: mismatch ? (mismatch === 'ours-older' ? 'this' : 'peer') : null,
    }
  }
}

/** Each is small and flat, and its fields keep their order. */
function ifChanged<T extends object>(known: T, fresh: T): T {
  if (JSON.stringify(known) === JSON.stringify(fresh)) return known
  if (Array.isArray(fresh)) fresh.forEach((each) => Object.freeze(each))
  return Object.freeze(fresh)
}
