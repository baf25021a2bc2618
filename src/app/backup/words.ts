import { spaced, translated } from '../../i18n/language.ts'

export const words = translated(
  {
    about: 'A backup holds your notes, chat and match as a readable file. It does not hold the pairing.',
    save: 'Save a backup',
    aboutRestore: (megabytes: number) =>
      `Restoring brings back what is missing or older here, on both phones. It never replaces your match. Files up to ${megabytes} MB.`,
    restore: 'Restore from a file',
    restored: (entries: number) =>
      entries === 0
        ? 'Nothing to restore: no entry is missing or older here.'
        : `Restored ${entries} ${entries === 1 ? 'entry' : 'entries'}.`,
    foreign: (names: readonly string[], partner: string) =>
      `This backup is of another pairing (${names.join(' and ')}). Restoring shares its notes and chat with ${partner}.`,
    restoreAnyway: 'Restore and share',
    failed: (problem: string) => `${problem} Nothing was changed.`,
    problems: {
      BACKUP_TOO_LARGE: (megabytes: string) => `A backup can be at most ${megabytes} MB, and this is larger.`,
      BACKUP_UNREADABLE: () => 'The file could not be read.',
      BACKUP_EMPTY: () => 'The file is empty.',
      BACKUP_ENCODING: () => 'The file is not UTF-8 or UTF-16 text.',
      BACKUP_NOT_JSON: (detail: string) => `The file is not JSON, or was cut off (${detail}).`,
      BACKUP_FOREIGN: () => 'The file is not a Tandem backup.',
      BACKUP_NEWER_FORMAT: () => 'A newer version of Tandem made this backup. Update to restore it.',
      BACKUP_DAMAGED: (place: string, reason: string) => `The backup is damaged at ${place}: ${reason}.`,
    },
  },
  {
    about: '备份会把笔记、聊天和对局存成一个明文文件，不含配对信息。',
    save: '保存备份',
    aboutRestore: (megabytes) =>
      `恢复会在两部手机上补回缺失或较旧的内容，不会覆盖当前对局。文件最大 ${megabytes} MB。`,
    restore: '从文件恢复',
    restored: (entries) =>
      entries === 0 ? '无需恢复：没有缺失或较旧的内容。' : `已恢复 ${entries} 条数据。`,
    foreign: (names, partner) =>
      spaced`这份备份来自另一个配对（${names.join('、')}）。恢复后，其中的笔记和聊天会共享给${partner}。`,
    restoreAnyway: '恢复并共享',
    failed: (problem) => `${problem}现有数据没有改动。`,
    // The reasons that a parser gives are in English, so these leave them out.
    problems: {
      BACKUP_TOO_LARGE: (megabytes) => `备份超过了 ${megabytes} MB 的上限。`,
      BACKUP_UNREADABLE: () => '无法读取文件。',
      BACKUP_EMPTY: () => '文件是空的。',
      BACKUP_ENCODING: () => '文件不是 UTF-8 或 UTF-16 文本。',
      BACKUP_NOT_JSON: () => '文件不是 JSON，或者不完整。',
      BACKUP_FOREIGN: () => '这不是 Tandem 的备份文件。',
      BACKUP_NEWER_FORMAT: () => '这份备份来自更新版本的 Tandem，请更新后再恢复。',
      BACKUP_DAMAGED: (place) => `备份已损坏，位置：${place}。`,
    },
  },
)
