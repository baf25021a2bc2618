import fc from 'fast-check'
import { expect, test } from 'vitest'
import { effort } from '../../testing/effort.ts'
import { carry, meet, openAlone } from '../session/testing/stores.ts'
import { blankDraft, draftOf, joinLines, withItems } from './draft.ts'
import { BIN_DAYS, NoteEditor } from './edits.ts'
import { asLine, isInBin, isShown, matches, MAX_TEXT_LENGTH, readNotes, wordings, wordsIn } from './note.ts'

async function notesOf(name, clock = { now: 1e12 }) {
  const person = `device-${name}`
  const now = () => clock.now++
  const shared = await (await openAlone(person, now)).openShared('notes')
  const editor = new NoteEditor(shared.store, person, now)
  const all = () => readNotes(shared.store)
  const summary = (note) => ({
    author: note.author.slice(7),
    title: asLine(note.title),
    texts: wordings(note.text)
      .map(({ text }) => text)
      .sort(),
    items: note.items.map(({ text, ticks }) => asLine(text) + (ticks.length > 0 ? ' ✓' : '')),
  })
  return {
    ...shared,
    editor,
    all,
    shown: () => all().filter(isShown).map(summary),
    add: (title, text, items = []) => editor.save(withItems(typed(blankDraft(), { title, text }), items)),
    edit: (fields) => editor.save(typed(draftOf(all()[0]), fields)),
    tick: (at, isTicked = true) => editor.tick(all()[0], all()[0].items[at], isTicked),
    delete: () => editor.delete(all()[0]),
  }
}

function typed(draft, { title = draft.title.text, text = draft.text.text }) {
  return { ...draft, title: { ...draft.title, text: title }, text: { ...draft.text, text } }
}

const LIST = { author: 'ann', title: 'Shop', texts: ['Today'], items: ['milk', 'eggs'] }

async function sharingList(clock = { now: 1e12 }) {
  const [ann, ben] = [await notesOf('ann', clock), await notesOf('ben', clock)]
  ann.add('Shop', 'Today', ['milk', 'eggs'])
  meet(ann, ben)
  return [ann, ben]
}

function expectOnBoth(ann, ben, ...notes) {
  meet(ann, ben)
  expect([ann.shown(), ben.shown()]).toEqual([notes, notes])
}

test('ticks, new items and edits of different fields, made apart, all survive', async () => {
  const [ann, ben] = await sharingList()
  ann.tick(0)
  ann.edit({ title: 'Market' })
  ben.tick(1)
  ben.tick(0)
  ben.tick(0, false)
  ben.edit({ text: 'Tomorrow' })
  ben.editor.addItems(ben.all()[0], ['tea'])
  expectOnBoth(ann, ben, {
    ...LIST,
    title: 'Market',
    texts: ['Tomorrow'],
    items: ['milk ✓', 'eggs ✓', 'tea'],
  })
})

test('two changes of one text are both kept, until someone joins them', async () => {
  const [ann, ben] = await sharingList()
  ann.edit({ text: 'Today\nat noon' })
  ben.edit({ text: 'Today\nby bike' })
  expectOnBoth(ann, ben, { ...LIST, texts: ['Today\nat noon', 'Today\nby bike'] })
  ann.editor.addItems(ann.all()[0], ['tea'])
  expect(ann.shown()[0].texts).toHaveLength(2)
  ann.edit({})
  expectOnBoth(ann, ben, { ...LIST, texts: ['Today\nat noon\nby bike'], items: ['milk', 'eggs', 'tea'] })
})

test('what arrives while the editor is open is not overwritten by saving', async () => {
  const [ann, ben] = await sharingList()
  const draft = typed(draftOf(ann.all()[0]), { text: 'Monday' })
  ben.edit({ title: 'Market', text: 'Friday' })
  meet(ann, ben)
  ann.editor.save(draft)
  expectOnBoth(ann, ben, { ...LIST, title: 'Market', texts: ['Friday', 'Monday'] })
})

test('an edit made apart from a later delete keeps the whole note', async () => {
  const [ann, ben] = await sharingList()
  ben.tick(1)
  ann.delete()
  expectOnBoth(ann, ben, { ...LIST, items: ['milk', 'eggs ✓'] })
  ann.delete()
  expectOnBoth(ann, ben)
})

test('anyone can undo a delete, until the bin is emptied and the words are gone', async () => {
  const clock = { now: 1e12 }
  const [ann, ben] = await sharingList(clock)
  const draft = draftOf(ben.all()[0])
  ann.delete()
  expectOnBoth(ann, ben)
  ben.editor.undelete(ben.all()[0])
  expectOnBoth(ann, ben, LIST)

  ann.delete()
  clock.now += (BIN_DAYS - 1) * 86_400_000
  ann.editor.emptyBin()
  expect(ann.all().filter(isInBin)).toHaveLength(1)
  clock.now += 86_400_000
  ann.editor.emptyBin()
  expectOnBoth(ann, ben)
  expect(JSON.stringify(ben.store.entries())).not.toMatch(/Shop|Today|milk/)
  ben.editor.save(draft)
  expectOnBoth(ann, ben, LIST)
})

test('a long text is kept whole, and one that is too long is refused', async () => {
  const ann = await notesOf('ann')
  expect([ann.add('', 'x'.repeat(MAX_TEXT_LENGTH + 1)), ann.add(' ', '\n', [''])]).toEqual([false, false])
  ann.add('', 'x'.repeat(MAX_TEXT_LENGTH))
  expect(ann.shown().map(({ texts }) => texts[0].length)).toEqual([MAX_TEXT_LENGTH])
})

test('a search looks at a note’s own words alone', async () => {
  const [ann] = await sharingList()
  const finds = (search) => matches(search, wordsIn(ann.all()[0]))
  expect(['no', 'you', 'ann', 'text', 'SHOP', ' ｅｇｇ', 'day'].filter(finds)).toEqual([
    'SHOP',
    ' ｅｇｇ',
    'day',
  ])
})

test('malformed keys and values are left out', async () => {
  const [ann] = await sharingList()
  const { id } = ann.all()[0]
  await ann.store.put(`note/${id}/text/a`, { by: 'x', time: 1, text: 5 })
  await ann.store.put(`note/${id}/title/b`, { by: 'x', time: 9e15, text: 'late' })
  await ann.store.put('note/x', 'y')
  await ann.store.put('device-ben/old', { text: 'no string' })
  expect(ann.shown()).toEqual([LIST])
})

test('a note of release 1 keeps its author, and stays one note when both edit it', async () => {
  const clock = { now: 1e12 }
  const [ann, ben, unchanged] = [
    await notesOf('ann', clock),
    await notesOf('ben', clock),
    await notesOf('ann', clock),
  ]
  await ann.store.put('device-ann/to/do', 'call')
  meet(ann, ben, unchanged)
  const note = { author: 'ann', title: 'to/do', texts: ['call'], items: [] }
  expectOnBoth(ann, ben, note)
  ann.edit({ title: 'Jobs' })
  ben.edit({ text: 'write' })
  expectOnBoth(ann, ben, { ...note, title: 'Jobs', texts: ['write'] })

  await unchanged.store.put('device-ann/to/do', 'call twice')
  carry(unchanged, ann)
  expectOnBoth(ann, ben, { ...note, title: 'Jobs', texts: ['call twice', 'write'] })
  ben.delete()
  expectOnBoth(ann, ben)
})

test('joining two texts keeps each one’s lines in their order', () => {
  const text = fc.array(fc.constantFrom('a', 'b', 'c', 'd', ''), { minLength: 2 })
  const holds = (all, some) =>
    some.reduce((at, line) => (at < 0 ? at : all.indexOf(line, at) + 1 || -1), 0) >= 0
  fc.assert(
    fc.property(text, text, (first, second) => {
      const joined = joinLines(first.join('\n'), second.join('\n')).split('\n')
      return holds(joined, first) && holds(joined, second)
    }),
    { seed: 1, numRuns: 500 },
  )
})

const step = fc.record({
  act: fc.constantFrom(
    'append',
    'rename',
    'item',
    'reword',
    'tick',
    'untick',
    'delete',
    'undo',
    'carry',
    'carry',
  ),
  who: fc.nat(2),
  pick: fc.nat(9),
})

test('three devices edit apart in any order: they end equal, and lose no word or tick', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 40 }), async (steps) => {
    // Their clocks are a day apart.
    const devices = await Promise.all([0, 1, 2].map((n) => notesOf(`n${n}`, { now: 1e12 + n * 86_400_000 })))
    await devices[0].store.put('device-n0/list', 'old')
    meet(...devices)
    const [written, ticks] = [['old', 'list'], new Set<string>()]
    /** The edits that no delete has seen. Every edit renews them, so an edit passes on what it has seen. */
    const undeleted = new Set(['start'])
    const seen = devices.map(() => new Set(undeleted))

    for (const [n, { act, who, pick }] of steps.entries()) {
      const [device, word] = [devices[who], `<${n}>`]
      const note = device.all()[0]
      const [draft, item] = [draftOf(note), note.items[pick % note.items.length]]
      if (act === 'carry') {
        carry(device, devices[pick % 3])
        for (const edit of seen[who]) seen[pick % 3].add(edit)
        continue
      }
      if (isShown(note) === (act === 'undo') || (!item && /tick|reword/.test(act))) continue
      if (act === 'delete') {
        device.delete()
        for (const edit of seen[who]) undeleted.delete(edit)
        continue
      }
      if (act === 'undo') device.editor.undelete(note)
      else if (act === 'tick' || act === 'untick') {
        device.editor.tick(note, item, act === 'tick')
        if (act === 'untick') for (const { key } of item.ticks) ticks.delete(key)
        else
          ticks.add(
            device
              .all()[0]
              .items.flatMap((each) => each.ticks)
              .find(({ key }) => !note.keys.includes(key)).key,
          )
      } else {
        written.push(word)
        const items = draft.items.map((each) =>
          each.id === item.id ? { ...each, text: each.text + word } : each,
        )
        if (act === 'append') device.edit({ text: `${draft.text.text}\n${word}` })
        else if (act === 'rename') device.edit({ title: draft.title.text + word })
        else if (act === 'reword') device.editor.save({ ...draft, items })
        else device.editor.addItems(note, [word])
      }
      undeleted.add(word)
      seen[who].add(word)
    }

    meet(...devices)
    const notes = devices[0].all()
    for (const device of devices) expect(device.all()).toEqual(notes)
    expect(notes.map((note) => [note.author, isShown(note), isInBin(note)])).toEqual([
      ['device-n0', undeleted.size > 0, undeleted.size === 0],
    ])
    for (const word of written) expect(wordsIn(notes[0]).join()).toContain(word)
    expect(new Set(notes[0].items.flatMap((each) => each.ticks.map(({ key }) => key)))).toEqual(ticks)
  })
  await fc.assert(property, { seed: 1, numRuns: effort({ quick: 30, full: 300 }) })
}, 120_000)
