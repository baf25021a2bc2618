import { BackupError } from './errors.ts'

/** Editors on Windows add a byte order mark or save as UTF-16. The decoder drops the mark. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes)
  } catch {
    throw new BackupError('BACKUP_ENCODING')
  }
}

/** JSON starts with an ASCII character, so without a mark the place of its zero byte gives the order. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be'
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le'
  return 'utf-8'
}
