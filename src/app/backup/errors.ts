import { words } from '../shared/words.ts'

export type BackupErrorCode = keyof typeof words.backup.problems

export class BackupError extends Error {
  override readonly name = 'BackupError'
  readonly code: BackupErrorCode

  constructor(code: BackupErrorCode, detail = '', reason = '') {
    super(words.backup.problems[code](detail, reason))
    this.code = code
  }
}
