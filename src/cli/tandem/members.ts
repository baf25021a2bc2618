/** The commands that make a group, and that bring devices into it and out of it. */
import { hostname } from 'node:os'
import { setTimeout as delay } from 'node:timers/promises'
import { deferred } from '../../group/promises.ts'
import { createSecret } from '../../group/secret.ts'
import { signalUrlOf } from '../../net/servers.ts'
import { acceptCode } from '../../pairing/code/accept-code.ts'
import type { Check } from '../../pairing/code/code.ts'
import { symbolsOf } from '../../pairing/code/symbols.ts'
import { readEntry } from '../../pairing/entry.ts'
import { acceptInvite, offerInvite, type Pairing } from '../../pairing/invite/exchange.ts'
import { checkInvite, createInvite } from '../../pairing/invite/token.ts'
import type { Delay } from '../../pairing/obstacles.ts'
import { randomDeviceId } from '../../store/storage/storage.ts'
import { Folder, readServer } from './folder.ts'
import { withSession, type Flags, type Session } from './session.ts'
import { EXIT, Failure, type Terminal } from './terminal.ts'

/** An inviter stays until the new device has shown up, in case its answer was lost with the link. */
const LINGER_MS = 5000
const ROUND_SECONDS = 10
const MAX_LINK_BYTES = 10_000

interface DeviceFlags extends Flags {
  readonly server?: string
  readonly name?: string
  readonly keepGroup?: boolean
}

export async function init(terminal: Terminal, flags: DeviceFlags): Promise<void> {
  const server = readServer(flags.server ?? '')
  const folder = new Folder(flags.dir)
  const before = await folder.membership()
  if (before && !flags.keepGroup) throw folder.taken(' To change its server, add --keep-group.')
  if (!before && flags.keepGroup) throw folder.empty()
  const device = before ?? {
    secret: createSecret(),
    deviceId: await folder.storage.deviceId(),
    deviceName: hostname(),
  }
  await folder.save({ ...device, server, deviceName: flags.name ?? device.deviceName }, before)
  await announce(
    terminal,
    flags,
    folder,
    before ? `The group now uses ${server}.` : `Started a group in ${folder.path}.`,
  )
}

/** The first round gives the others this device's name and keys, without which a removal would shut it out too. */
function announce(terminal: Terminal, flags: Flags, folder: Folder, message: string): Promise<void> {
  const round = { ...flags, timeout: Math.min(flags.timeout, ROUND_SECONDS) }
  return withSession(
    terminal,
    round,
    async (session) => {
      const { group, server } = session
      const obstacle = await session.catchUp(group.synced())
      if (flags.json)
        terminal.printJson({ id: group.deviceId, name: group.deviceName, server, dir: folder.path })
      else terminal.print(message)
      if (obstacle) terminal.note(obstacle)
    },
    folder,
  )
}

export function invite(terminal: Terminal, flags: Flags): Promise<void> {
  return withSession(terminal, flags, async (session) => {
    const { group, server } = session
    // A removal may have changed the secret since this device last looked.
    await session.catchUp(group.synced())
    if (group.status().removed) throw new Failure(session.obstacle() ?? '')
    const [token, secret, paired] = [createInvite(), group.secret(), deferred<Pairing>()]
    const offer = offerInvite({
      invite: token,
      servers: [signalUrlOf(server)],
      device: { id: group.deviceId, name: group.deviceName },
      rejoin: { secret, deviceId: randomDeviceId() },
      onPaired: (pairing) => paired.resolve(pairing),
      onObstacle: (obstacle) => obstacle && terminal.note(explainDelay(obstacle, server)),
    })
    try {
      if (flags.json) terminal.printJson({ token })
      else terminal.print(token)
      terminal.note(`Waiting for the other device to run: tandem join ${token} --server ${server}`)
      const withdrawn = session
        .until(() => group.status().removed || group.secret() !== secret)
        .then(() =>
          Promise.reject(new Failure('A device was removed meanwhile, so the invite is withdrawn.')),
        )
      const { id, name } = (await pairInTime(terminal, flags, Promise.race([paired.promise, withdrawn])))
        .partner
      if (flags.json) terminal.printJson({ id, name })
      else terminal.note(`${name || 'A device'} has joined.`)
      const arrived = session.until(() => group.members().some((member) => member.id === id))
      await Promise.race([
        arrived.then(() => group.synced()),
        terminal.stopped,
        delay(LINGER_MS, null, { ref: false }),
      ])
    } finally {
      offer.close()
    }
  })
}

export async function join(terminal: Terminal, flags: DeviceFlags, words: string[]): Promise<void> {
  const typed = words.join(' ')
  const text = typed === '-' ? new TextDecoder().decode(await terminal.read('-', MAX_LINK_BYTES)) : typed
  const { kind, value, server } = readInvitation(text, flags.server)
  const folder = new Folder(flags.dir)
  const before = await folder.membership()
  if (before && !(await withSession(terminal, flags, wasRemoved, folder))) throw folder.taken()

  // Before the invite is spent, so that a folder that cannot be used costs none. A removed id is never used again.
  const id = before ? randomDeviceId() : await folder.storage.deviceId()
  const deviceName = flags.name ?? before?.deviceName ?? hostname()
  const joining = new AbortController()
  const options = {
    servers: [signalUrlOf(server)],
    device: { id, name: deviceName },
    signal: joining.signal,
    onDelay: (cause: Delay) => terminal.note(explainDelay(cause, server)),
  }
  const onCheck = (check: Check): void => {
    const symbols = symbolsOf(check).map(({ name }) => name)
    if (flags.json) terminal.printJson({ check, symbols })
    else terminal.print(`Confirm on the other device if it shows: ${symbols.join(', ')} (${check.join(' ')})`)
  }
  const accepting =
    kind === 'code'
      ? acceptCode({ ...options, code: value, onCheck })
      : acceptInvite({ ...options, invite: value })
  const { secret, ownId, partner } = await pairInTime(terminal, flags, accepting).finally(() =>
    joining.abort(),
  )
  await folder.save({ secret, server, deviceName, deviceId: ownId }, before)
  await announce(terminal, flags, folder, `Joined the group of ${partner.name || 'the other device'}.`)
}

/** A link names its server, unless `--server` does. */
export function readInvitation(
  text: string,
  serverFlag?: string,
): { kind: string; value: string; server: string } {
  const { kind, value } = readEntry(text) ?? { kind: 'token', value: text.trim() }
  if (kind === 'offer' || kind === 'reply')
    throw new Failure('That code is for two phones with no server. Use a link.', EXIT.usage)
  if (kind === 'token') {
    if (!/^[\w-]{12,}$/.test(value))
      throw new Failure('That is not a whole token, link or code of six digits.', EXIT.usage)
    checkInvite(value)
  }
  const server = serverFlag ?? /https?:\/\/[^\s#]+(?=#\/join\/)/i.exec(text)?.[0]
  if (server === undefined) throw new Failure("Name the group's server with --server URL.", EXIT.usage)
  return { kind, value, server: readServer(server) }
}

async function wasRemoved(session: Session): Promise<boolean> {
  await session.catchUp(session.group.synced())
  return session.group.status().removed
}

async function pairInTime(
  terminal: Terminal,
  { timeout }: Flags,
  pairing: Promise<Pairing>,
): Promise<Pairing> {
  const paired = await terminal.unlessStopped(
    Promise.race([pairing, delay(timeout * 1000, null, { ref: false })]),
  )
  if (!paired) throw new Failure(`No device paired within ${timeout} s.`)
  return paired
}

function explainDelay(cause: Delay, server: string): string {
  return {
    'no-server': `No Tandem server answers at ${server}. Still trying…`,
    refused: `${server} is too busy to take this device. Still trying…`,
    'no-answer': `Nobody offers this invite at ${server}. Is it still open on the other device? Still trying…`,
    'ours-older': 'The other device runs a newer version of Tandem. Update this one.',
    'theirs-older': 'The other device runs an older version of Tandem. Update that one.',
  }[cause]
}

export function list(terminal: Terminal, flags: Flags): Promise<void> {
  return withSession(terminal, flags, async (session) => {
    await session.refresh(session.group.synced())
    const members = session.group.members()
    if (flags.json) return terminal.printJson(members)
    if (members.length === 0) terminal.note('This is the only device. Add one with "tandem invite".')
    for (const { id, name, path, lastSeen } of members) {
      const seen = lastSeen === null ? null : new Date(lastSeen).toJSON()
      terminal.print(id, name, path === 'none' ? (seen ? `last seen ${seen}` : 'not seen') : 'online')
    }
  })
}

export function remove(terminal: Terminal, flags: Flags, device: string): Promise<void> {
  return withSession(terminal, flags, async (session) => {
    const { group } = session
    await session.catchUp(group.synced())
    if (group.status().removed) throw new Failure(session.obstacle() ?? '')
    if (device === group.deviceId) throw new Failure('A device cannot remove itself. Use another one.')
    const { id, name } = findMember(group.members(), device)
    if (
      !(await session.wait(
        'Removing',
        group.remove(id).then(() => true),
      ))
    ) {
      throw new Failure(
        `The removal is not confirmed. Check with "tandem members". ${session.obstacle() ?? ''}`,
      )
    }
    if (flags.json) terminal.printJson({ id, name })
    else
      terminal.print(`Removed ${name || 'the device'} (${id}). It keeps what it had, and gets nothing new.`)
  })
}

export function findMember<Member extends { id: string; name: string }>(
  members: readonly Member[],
  device: string,
): Member {
  // Any device can call itself by another's id.
  const withId = members.find(({ id }) => id === device)
  const [member, ...others] = withId ? [withId] : members.filter(({ name }) => name === device && name !== '')
  if (!member)
    throw new Failure(`No other device has the id or name "${device}". See "tandem members".`, EXIT.notFound)
  if (others.length > 0)
    throw new Failure(`Several devices are named "${device}". Give an id from "tandem members".`)
  return member
}
