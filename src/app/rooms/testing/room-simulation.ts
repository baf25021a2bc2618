import { create, int32, oneOf, type PRNG } from 'lib0/prng'
import { pass, soon } from '../../../group/testing/household.ts'
import { SimulatedNetwork } from '../../../testing/simulated-network.ts'
import { createRoomFor, roomFor } from '../../backup/authors.ts'
import type { Backup } from '../../backup/backup-file.ts'
import { restore, takeBackup } from '../../backup/restore.ts'
import { spendInvite, type Invite } from '../invites.ts'
import { openRecords } from '../records.ts'
import type { Room } from '../room.ts'
import { Browser, type Tab } from './browsers.ts'

const PHONES = 4
/** What a joiner's screen can say, each with a way on. */
const PROBLEMS = ['INVITE_SPENT', 'INVITE_OWN', 'no-answer', 'no-server', 'ABORTED']

/** A browser, and what the model says that it must still have: for each room, the notes that it has seen. */
interface Phone {
  browser: Browser
  kept: Map<string, Set<string>>
  /** It outlasts a wipe. */
  saved?: { readonly backup: Backup; readonly notes: readonly string[] }
}

/** People who invite, join, forget, wipe, restore, remove and reload at random, on the app's own logic. */
export class RoomSimulation {
  /** How often each thing happened, to show that a run was not idle. */
  readonly work = {
    joined: 0,
    refused: 0,
    notes: 0,
    forgotten: 0,
    wiped: 0,
    restored: 0,
    removed: 0,
    reloads: 0,
    tabs: 0,
  }
  readonly log: string[] = []
  readonly #random: PRNG
  readonly #network = new SimulatedNetwork()
  readonly #hasMailbox: boolean
  readonly #phones: Phone[]
  readonly #links: Invite[] = []
  readonly #used = new Map<string, Browser>()
  /** Notes written after a removal, and the browsers that it shut out. */
  readonly #secrets: { room: string; key: string; from: Browser[] }[] = []

  /** Timers must be fake. */
  constructor(seed: number) {
    this.#random = create(seed)
    this.#hasMailbox = seed % 4 !== 0
    this.#phones = Array.from({ length: PHONES }, () => ({ browser: this.#newBrowser(), kept: new Map() }))
  }

  async run(steps: number): Promise<void> {
    for (let step = 0; step < steps; step++) {
      const phone = oneOf(this.#random, this.#phones)
      if (phone.browser.tabs.length === 0) phone.browser.openTab()
      await pass(1)
      await this.#step(phone, oneOf(this.#random, phone.browser.tabs))
      await pass(oneOf(this.#random, [1, 50, 400, 1500]))
      for (const each of this.#phones) this.#check(each)
    }
    await this.#heal()
  }

  #newBrowser(): Browser {
    const browser = new Browser(this.#network, { mailbox: this.#hasMailbox })
    browser.openTab()
    return browser
  }

  async #step(phone: Phone, tab: Tab): Promise<void> {
    const roll = int32(this.#random, 0, 99)
    const open = tab.rooms.filter(({ id }) => typeof tab.hub.stateOf(id) !== 'string')
    const room = open.length > 0 ? oneOf(this.#random, open) : undefined
    this.log.push(`phone ${this.#phones.indexOf(phone)} rolls ${roll} in ${room?.id}`)
    if (roll < 30) await this.#invite(tab, roll < 6 ? undefined : room)
    else if (roll < 36 && this.#links.length > 0) await this.#join(tab, oneOf(this.#random, this.#links))
    else if (roll < 38) for (const { id } of tab.records.invites.all()) spendInvite(tab.records.invites, id)
    else if (roll < 44 && phone.saved) await this.#restore(phone, tab, phone.saved)
    else if (roll < 62 && room) await this.#writeAndSave(phone, tab, room.id)
    else if (roll < 68 && room) this.#forget(phone, tab, room)
    else if (roll < 76 && room) await this.#remove(tab, room)
    else if (roll < 80) this.#wipe(phone)
    else if (roll < 88) this.#reload(tab)
    else if (roll < 92) tab.kill()
    else if (roll < 97 && phone.browser.tabs.length < 2) this.#openTab(phone)
    else await this.#outage()
  }

  /** Mostly somebody uses it at once. */
  async #invite(tab: Tab, room: Room | undefined): Promise<void> {
    const person = room && oneOf(this.#random, [undefined, undefined, oneOf(this.#random, room.people)?.id])
    const invite = tab.invite(room?.id, person)
    this.#links.push(invite)
    const { browser } = oneOf(this.#random, this.#phones)
    if (int32(this.#random, 0, 4) > 0) await this.#join(browser.tabs[0] ?? browser.openTab(), invite)
  }

  async #join(tab: Tab, invite: Invite): Promise<void> {
    const joining = tab.join(invite)
    if (int32(this.#random, 0, 9) === 0) {
      await pass(int32(this.#random, 0, 200))
      this.#reload(tab)
    }
    const { room, problem = '' } = await soon(joining)
    this.log.push(`joins ${invite.room} as ${invite.person}: ${room ?? problem}`)
    if (!room && !PROBLEMS.includes(problem)) throw new Error(`Joining ended in ${problem}`)
    this.work[room ? 'joined' : 'refused']++
    if (!room) return
    if ((this.#used.get(invite.id) ?? tab.browser) !== tab.browser) throw new Error('One invite let two in')
    this.#used.set(invite.id, tab.browser)
    this.#phones
      .find(({ browser }) => browser === tab.browser)
      ?.kept.set(room, this.#keptBy(tab.browser, room))
    for (const secret of this.#secrets)
      if (secret.room === room) secret.from = secret.from.filter((browser) => browser !== tab.browser)
  }

  #keptBy(browser: Browser, room: string): Set<string> {
    return this.#phones.find((phone) => phone.browser === browser)?.kept.get(room) ?? new Set()
  }

  #write(tab: Tab, room: string): string {
    const key = `note ${++this.work.notes}`
    tab.addNote(room, key)
    return key
  }

  async #writeAndSave(phone: Phone, tab: Tab, room: string): Promise<void> {
    this.#write(tab, room)
    if (int32(this.#random, 0, 1) === 0)
      phone.saved = { notes: tab.notesIn(room), backup: await soon(takeBackup(tab.room(room))) }
  }

  async #restore({ kept }: Phone, tab: Tab, { backup, notes }: NonNullable<Phone['saved']>): Promise<void> {
    const { records } = tab
    this.work.restored++
    await pass(500)
    const id = roomFor(records, backup)?.id ?? createRoomFor(records, backup, backup.people[0], Date.now())
    await pass(2000)
    await soon(restore(backup, tab.room(id), records, new Map()))
    kept.set(id, new Set([...(kept.get(id) ?? []), ...notes]))
  }

  #forget(phone: Phone, tab: Tab, { id }: Room): void {
    this.work.forgotten++
    phone.kept.delete(id)
    tab.forget(id)
  }

  async #remove(tab: Tab, room: Room): Promise<void> {
    const devices = room.people.flatMap((person) => person.devices).filter((id) => id !== room.deviceId)
    if (devices.length === 0) return
    const device = oneOf(this.#random, devices)
    const refusal = await soon(
      tab
        .room(room.id)
        .remove([device])
        .catch((error: { code: string }) => error.code),
    )
    this.log.push(`removes ${device}: ${refusal || 'done'}`)
    if (refusal && !['NO_MAILBOX', 'REMOVED', 'CLOSED'].includes(refusal))
      throw new Error(`Removing ended in ${refusal}`)
    if (refusal) return
    this.work.removed++
    const from = this.#phones
      .map(({ browser }) => browser)
      .filter(({ area }) => openRecords(area).rooms.get(room.id)?.deviceId === device)
    this.#secrets.push({ room: room.id, key: this.#write(tab, room.id), from })
  }

  #wipe(phone: Phone): void {
    this.work.wiped++
    for (const tab of phone.browser.tabs.slice()) tab.kill()
    Object.assign(phone, { browser: this.#newBrowser(), kept: new Map() })
  }

  #reload(tab: Tab): void {
    this.work.reloads++
    tab.kill()
    tab.browser.openTab()
  }

  #openTab({ browser }: Phone): void {
    this.work.tabs++
    browser.openTab()
  }

  async #outage(): Promise<void> {
    this.#network.setServerUp(false)
    await pass(2000)
    this.#network.setServerUp(true)
  }

  #check({ browser, kept }: Phone): void {
    const stored = openRecords(browser.area)
      .rooms.all()
      .filter(({ leaving }) => !leaving)
    for (const id of kept.keys())
      if (!stored.some((room) => room.id === id)) throw new Error(`${id} was lost`)
    for (const { id } of stored) {
      const seen = kept.get(id) ?? new Set<string>()
      kept.set(id, seen)
      for (const key of browser.tabs.flatMap((tab) => tab.notesIn(id))) seen.add(key)
      const leak = this.#secrets.find(
        ({ room, key, from }) => room === id && from.includes(browser) && seen.has(key),
      )
      if (leak) throw new Error(`A removed device has read ${leak.key}`)
    }
  }

  /** First each alone, so that no other makes up for what it has lost. Then all together. */
  async #heal(): Promise<void> {
    await pass(5000)
    for (const { browser } of this.#phones) for (const tab of browser.tabs.slice()) tab.kill()
    this.#network.setServerUp(false)
    const tabs = this.#phones.map(({ browser }) => browser.openTab())
    await pass(6000)
    for (const tab of tabs) {
      if (tab.records.rooms.all().length !== tab.rooms.length) throw new Error('Leaving never ends')
      for (const { id } of tab.rooms) {
        const notes = new Set(tab.notesIn(tab.room(id).id))
        const lost = [...this.#keptBy(tab.browser, id)].find((key) => !notes.has(key))
        if (lost) throw new Error(`${lost} was lost from ${id}`)
      }
    }
    this.#network.setServerUp(true)
    await pass(25_000)
    for (const phone of this.#phones) this.#check(phone)
    for (const id of new Set(tabs.flatMap(({ rooms }) => rooms.map((room) => room.id)))) {
      const members = tabs.filter(({ records }) => records.rooms.get(id)?.removed === false)
      const states = members.map((tab) => JSON.stringify([tab.notesIn(id), tab.room(id).view().room.people]))
      if (new Set(states).size > 1) throw new Error(`The members of ${id} differ:\n${states.join('\n')}`)
      for (const { room } of members.map((tab) => tab.room(id).view())) {
        const owner = room.people.find(({ devices }) => devices.includes(room.deviceId))
        if (owner?.id !== room.person)
          throw new Error(`${room.deviceId} is not listed as its person in ${id}`)
      }
    }
  }
}
