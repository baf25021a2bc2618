import { words } from '../shared/words.ts'

export type BackupErrorCode = keyof typeof words.backup.problems

export class BackupError extends Error {
  override readonly name = 'BackupError'
  readonly code: BackupErrorCode

  constructor(code: BackupErrorCode, detail = '') {
    super(words.backup.problems[code](detail))
    this.code = code
  }
}
