import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createSecret } from '../../group/secret.ts'
import { MessageList, sendMessage } from '../chat/messages.ts'
import { unreadOf } from '../chat/receipts.ts'
import { blankDraft, draftOf } from '../notes/draft.ts'
import { NoteEditor } from '../notes/edits.ts'
import { asLine, isShown, readNotes } from '../notes/note.ts'
import { nameOf, peopleOf } from '../rooms/people.ts'
import { openRecords } from '../rooms/records.ts'
import { createRoom } from '../rooms/room.ts'
import { meet, openAlone } from '../session/testing/stores.ts'
import { memoryItem } from '../storage/testing/memory-item.ts'
import { createRoomFor, guessMatches, needsNoQuestion, roomFor } from './authors.ts'
import { readBackup, writeBackup } from './backup-file.ts'
import { restore, takeBackup } from './restore.ts'

const SECRET = createSecret()
const RELEASE_1 = await readBackup(new Blob([readFileSync('e2e/release-1/samples/backup.json')]))
const clock = { now: 2e12 }
const now = () => clock.now++
const match = (id) => ({
  id,
  game: 'maze',
  options: {},
  seed: 1,
  lineup: 'two-devices',
  round: 0,
  results: [],
  attachment: null,
})

function newRecords() {
  const items = new Map()
  return openRecords({
    keys: () => [...items.keys()],
    item: (key) => items.get(key) ?? items.set(key, memoryItem()).get(key),
    remove: (key) => items.delete(key),
  })
}

/** The first name is the phone's owner. */
function phone(names = ['Ann', 'Ben'], secret = SECRET) {
  const records = newRecords()
  const people = names.map((name) => ({ id: `device-${name}`, name, devices: [`device-${name}`] }))
  records.rooms.put(createRoom({ id: 'room', secret, deviceId: people[0].id, people }))
  return inRoom(records, 'room')
}

async function inRoom(records, id) {
  const room = () => records.rooms.get(id)
  const group = await openAlone(room().deviceId, now)
  const [notes, chat, turns, live] = await Promise.all(
    ['notes', 'chat', 'turns', 'distributed_db'].map((name) => group.openShared(name)),
  )
  const target = { group, view: () => ({ room: room() }) }
  const editor = new NoteEditor(notes.store, room().person, now)
  const find = (title) => readNotes(notes.store).find((note) => asLine(note.title) === title)
  const messages = () => new MessageList(chat.store).all()
  const by = (author) => nameOf(author, peopleOf(room()))
  return {
    room,
    notes,
    chat,
    turns,
    live,
    editor,
    find,
    write(title, text) {
      const draft = find(title) ? draftOf(find(title)) : blankDraft()
      editor.save({ ...draft, title: { ...draft.title, text: title }, text: { ...draft.text, text } })
    },
    say(text) {
      const to = peopleOf(room()).others.map((person) => person.id)
      sendMessage(chat.store, text, {
        self: room(),
        to,
        now: now(),
        messages: messages(),
        isWaiting: () => false,
      })
    },
    shown: () =>
      readNotes(notes.store)
        .filter(isShown)
        .map((note) => `${by(note.author)}: ${asLine(note.title)}, ${asLine(note.text)}`)
        .sort(),
    said: () => messages().map(({ author, text }) => `${by(author)}: ${text}`),
    unread: () => unreadOf(chat.store, room().person, messages()).length,
    save: async () => readBackup(writeBackup(await takeBackup(target))),
    restore: (backup) => restore(backup, target, records, guessMatches(room(), backup)),
  }
}

function sync(a, b) {
  for (const name of ['notes', 'chat']) meet(a[name], b[name])
}

async function pairWithBackup() {
  const [ann, ben] = [await phone(), await phone(['Ben', 'Ann'])]
  ann.write('list', 'milk')
  ann.say('hello')
  sync(ann, ben)
  ben.write('plan', 'walk')
  ben.say('hi')
  sync(ann, ben)
  return { ann, ben, backup: await ann.save() }
}

const NOTES = ['Ben: plan, walk', 'You: list, milk']
const CHAT = ['You: hello', 'Ben: hi']
const NOTHING = { notes: 0, messages: 0, hasGame: false, damaged: 0 }

test('what is missing comes back under its authors, once', async () => {
  const { backup } = await pairWithBackup()
  const emptied = await phone()
  expect(needsNoQuestion(emptied.room(), backup)).toBe(true)
  expect(await emptied.restore(backup)).toEqual({ notes: 2, messages: 2, hasGame: false, damaged: 0 })
  expect([emptied.shown(), emptied.said()]).toEqual([NOTES, CHAT])
  expect(await emptied.restore(backup)).toEqual(NOTHING)
})

test.each(['before', 'after'])(
  'restoring %s hearing from the partner undoes no later delete or edit',
  async (when) => {
    const { ben, backup } = await pairWithBackup()
    ben.editor.delete(ben.find('plan'))
    ben.write('list', 'oat milk')
    const emptied = await phone()
    if (when === 'after') sync(emptied, ben)
    await emptied.restore(backup)
    sync(emptied, ben)
    expect([emptied.shown(), ben.shown()]).toEqual([['You: list, oat milk'], ['Ann: list, oat milk']])
  },
)

test('a note that the restorer deleted comes back, even if erased, and one that the partner deleted does not', async () => {
  const { ann, ben, backup } = await pairWithBackup()
  ann.editor.delete(ann.find('plan'))
  expect(JSON.stringify(await ann.save())).not.toContain('walk')
  expect((await ann.restore(backup)).notes).toBe(1)
  ann.editor.delete(ann.find('plan'))
  ben.editor.delete(ben.find('list'))
  sync(ann, ben)
  for (const title of ['plan', 'list']) ann.editor.erase(ann.find(title))
  expect((await ann.restore(backup)).notes).toBe(1)
  sync(ann, ben)
  expect([ann.shown(), ben.shown()]).toEqual([['Ben: plan, walk'], ['You: plan, walk']])
})

test('the same holds for notes that were deleted in release 1, and its later edits stay', async () => {
  const [ann, ben] = [await phone(), await phone(['Ben', 'Ann'])]
  for (const key of ['device-Ann/own', 'device-Ann/edited']) await ann.notes.store.put(key, 'saved')
  await ben.notes.store.put('device-Ben/theirs', 'saved')
  sync(ann, ben)
  const backup = await ann.save()
  await ann.notes.store.delete('device-Ann/own')
  await ann.notes.store.put('device-Ann/edited', 'later')
  await ben.notes.store.delete('device-Ben/theirs')
  sync(ann, ben)
  await ann.restore(backup)
  expect(ann.shown()).toEqual(['You: edited, later', 'You: own, saved'])
})

test('a wiped phone that has paired anew gets its own words back as its own, also in the next backup', async () => {
  const { backup } = await pairWithBackup()
  const secret = createSecret()
  const [wiped, ben] = [await phone(['Jade', 'Ben'], secret), await phone(['Ben', 'Jade'], secret)]
  expect(needsNoQuestion(wiped.room(), backup)).toBe(false)
  await wiped.restore(backup)
  sync(wiped, ben)
  expect([wiped.shown(), wiped.said(), wiped.unread()]).toEqual([NOTES, CHAT, 0])
  expect(ben.said()).toEqual(['Jade: hello', 'You: hi'])

  const again = await phone(['Ruby', 'Cy'], createSecret())
  await again.restore(await wiped.save())
  expect([again.shown(), again.said()]).toEqual([NOTES, CHAT])
  expect(peopleOf(again.room()).former.map(({ name }) => name)).toEqual(['Ben'])
})

test('a wiped phone with no room makes one from release 1’s file, under the right authors', async () => {
  const records = newRecords()
  expect(roomFor(records, RELEASE_1)).toBeUndefined()
  const ada = await inRoom(records, createRoomFor(records, RELEASE_1, RELEASE_1.people[0], 1))
  expect(await ada.restore(RELEASE_1)).toMatchObject({ notes: 3, messages: 3 })
  expect(ada.shown()).toEqual([
    'Ben: shopping, bread',
    'Ben: 地址, 人民路 8 号 🏠',
    'You: shopping, oat milk, crème fraîche',
  ])
  expect(ada.said()).toEqual(['You: Ready for a game?', 'Ben: Yes, 来吧!', 'You: Loser cooks'])
  expect([records.profile.get().name, roomFor(records, RELEASE_1)]).toEqual(['Ada', ada.room()])
  expect(ada.live.store.entries()).toEqual([])
})

test('a damaged note or message is counted and left out, so a sound file can still bring it', async () => {
  const records = newRecords()
  const ada = await inRoom(records, createRoomFor(records, RELEASE_1, RELEASE_1.people[0], 1))
  const entries = RELEASE_1.entries.map((entry, at) =>
    at === 0 || at === 3 ? { ...entry, value: { text: null } } : entry,
  )
  expect(await ada.restore({ ...RELEASE_1, entries })).toMatchObject({ notes: 2, messages: 2, damaged: 2 })
  expect(await ada.restore(RELEASE_1)).toMatchObject({ notes: 1, messages: 1, damaged: 0 })
})

test('games come back only to their own room, and a match never replaces one', async () => {
  const [source, playing, emptied, other] = [
    await phone(),
    await phone(),
    await phone(),
    await phone(undefined, createSecret()),
  ]
  await playing.live.store.put('match', match('running'))
  await source.live.store.put('match', match('saved'))
  await source.turns.store.put('move', 1)
  const [backup, targets] = [await source.save(), [playing, emptied, other]]
  for (const target of targets) await target.restore(backup)
  expect(targets.map(({ live, turns }) => [live.store.get('match')?.id, turns.store.get('move')])).toEqual([
    ['running', 1],
    ['saved', 1],
    [undefined, undefined],
  ])
})
