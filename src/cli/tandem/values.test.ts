import { expect, test } from 'vitest'
import { readImport, textOrBytes, writeExport } from './values.ts'

const ENTRIES = [
  { store: 'shopping', key: 'crème 🥛', value: 'two\nlines\x9b' },
  { store: 'shopping', key: '__proto__', value: { list: [1.5, null] } },
  { store: 'shopping', key: 'nothing', value: null },
  { store: 'photos', key: 'cat', value: Uint8Array.of(0, 255) },
]
const exportOf = (entries) => [...writeExport(entries)].join('')
const EXPORT = exportOf(ENTRIES)
const read = (file: string | Buffer, store?: string) => readImport(Buffer.from(file), 'FILE', store)

test.each([
  ['as it was written', EXPORT],
  ['with a byte order mark and CRLF', `\ufeff${EXPORT.replaceAll('\n', '\r\n')}`],
  ["as PowerShell's > saves it", Buffer.from(`\ufeff${EXPORT}`, 'utf16le')],
  ['indented', JSON.stringify(JSON.parse(EXPORT), null, 2)],
])('an export is read back %s', (_, file) => expect(read(file)).toEqual(ENTRIES))

test('an empty export is read back', () => expect(read(exportOf([]))).toEqual([]))

test('--store takes the export of one store, or any object', () => {
  expect(read(exportOf(ENTRIES.slice(3)), 'copy')).toEqual([{ ...ENTRIES[3], store: 'copy' }])
  expect(read('{"__proto__":1,"kind":"cat"}', 'pets')).toEqual([
    { store: 'pets', key: '__proto__', value: 1 },
    { store: 'pets', key: 'kind', value: 'cat' },
  ])
})

test.each([
  ['is empty', ' \n'],
  ['is not JSON', EXPORT.slice(0, -5)],
  ['is not text in UTF-8', Buffer.from('{"crème":1}', 'latin1')],
  ['add --store NAME', '{"milk":2}'],
  ['nor a JSON object', '[1]', 'list'],
  ['holds several stores', EXPORT, 'one'],
  ['is a tandem-backup', '{"kind":"tandem-backup"}', 'notes'],
  ['newer version', EXPORT.replace('"format":1', '"format":2')],
  ['damaged at entries.3.key', EXPORT.replace('"cat"', '7')],
  ['"cat": Its bytes are not base64', EXPORT.replace('AP8=', 'A*P8=')],
  ['"cat": It needs one of value and base64', EXPORT.replace('base64', 'bytes')],
  ['"cat": A store\'s name', EXPORT.replace('photos', '')],
  ['"": A key must be', '{"":1}', 'any'],
  ['cannot hold Infinity', '{"big":1e999}', 'any'],
])('a file is refused with "%s"', (message, file, store?) => {
  expect(() => read(file, store)).toThrow(message)
})

test('input is text only if that loses no byte', () => {
  expect(textOrBytes(Buffer.from('\ufeffé\r\n'))).toBe('\ufeffé\r\n')
  expect(textOrBytes(Uint8Array.of(0xe9))).toEqual(Uint8Array.of(0xe9))
})
