import { expect, onTestFinished, test, vi } from 'vitest'
import { fileNameAt, readBackup, writeBackup } from './backup-file.ts'

const backup = {
  room: 'mark',
  people: [
    { id: 'device-a', name: 'Zoë' },
    { id: 'device-b', name: 'Bob' },
  ],
  entries: [
    { store: 'notes', key: '__proto__', time: 5, value: 'crème 🍮\r\n' },
    { store: 'distributed_db', key: 'pause', time: 6, value: null },
    { store: 'match_attachments', key: 'a/1', time: 7, value: Uint8Array.of(0, 255) },
  ],
}
const json = await writeBackup(backup).text()
const utf16 = (text) => Buffer.from(text, 'utf16le')
const reversed = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).toReversed()) : value

test.each([
  ['as it was saved', json],
  ['with a BOM and CRLF', `\uFEFF${json.replaceAll('\n', '\r\n')}`],
  ['re-indented and reordered', JSON.stringify(JSON.parse(json), reversed, '\t')],
  ['in UTF-16LE', utf16(json)],
  ['in UTF-16BE', utf16(json).swap16()],
  ['in UTF-16LE with a BOM', utf16(`\uFEFF${json}`)],
  ['in UTF-16BE with a BOM', utf16(`\uFEFF${json}`).swap16()],
])('a backup %s reads the same', async (_name, content) => {
  expect(await readBackup(new Blob([content]))).toEqual(backup)
})

test('a note may hold the replacement character', async () => {
  const { entries } = await readBackup(new Blob([json.replace('crème', 'cr\uFFFDme')]))
  expect(entries[0].value).toBe('cr\uFFFDme 🍮\r\n')
})

test.each([
  ['nothing in it', ' \n', 'BACKUP_EMPTY'],
  ['too many bytes', new Uint8Array(32_000_001), 'BACKUP_TOO_LARGE'],
  ['another encoding', Buffer.from(json, 'latin1'), 'BACKUP_ENCODING'],
  ['its end cut off', json.slice(0, -9), 'BACKUP_NOT_JSON'],
  ['other JSON', '[]', 'BACKUP_FOREIGN'],
  ['a later format', json.replace('"format": 2', '"format": 3'), 'BACKUP_NEWER_FORMAT'],
  ['one person twice', json.replace('device-b', 'device-a'), 'BACKUP_DAMAGED'],
  ['nobody in it', JSON.stringify({ ...JSON.parse(json), people: [] }), 'BACKUP_DAMAGED'],
  ['an unknown store', json.replace('"notes"', '"other"'), 'BACKUP_DAMAGED'],
  ['an empty key', json.replace('"pause"', '""'), 'BACKUP_DAMAGED'],
  ['a missing value', json.replace('"value": null', '"x": null'), 'BACKUP_DAMAGED'],
  ['a value nested too deep', json.replace('null', '['.repeat(65) + ']'.repeat(65)), 'BACKUP_DAMAGED'],
  ['broken bytes', json.replace('AP8=', 'AP8'), 'BACKUP_DAMAGED'],
])('a file with %s is refused', async (_name, content, code) => {
  await expect(readBackup(new Blob([content]))).rejects.toMatchObject({ code })
})

test.each([
  [json.slice(0, -9), 'The file is not a backup, or it is damaged or cut off.'],
  [json.replace('"time": 6', '"time": "six"'), 'Entry 2 of the backup is damaged.'],
  [json.replace('"Bob"', 'null'), 'The backup is damaged.'],
])('damage is told in our words, not a parser’s (%#)', async (content, message) => {
  await expect(readBackup(new Blob([content]))).rejects.toMatchObject({ message })
})

test('the file is named for the local date', () => {
  vi.stubEnv('TZ', 'Asia/Shanghai')
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(fileNameAt(new Date('2026-12-31T17:00:00Z'))).toBe('tandem-backup-2027-01-01.json')
})
