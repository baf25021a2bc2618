import { spaced, translated } from '../../i18n/language.ts'

const count = (number: number, one: string, many: string): string => `${number} ${number === 1 ? one : many}`

const english = {
  sheet: {
    open: 'Chat and shared data',
    close: 'Close',
    tabs: { chat: 'Chat', data: 'Shared data', backup: 'Backup' },
    unread: 'New message',
    otherDevice: 'Another device',
  },

  chat: {
    log: 'Messages',
    empty: 'No messages yet. One sent while you are apart arrives when you next connect.',
    message: 'Message',
    send: 'Send',
  },

  reactions: {
    open: 'React',
    names: { like: 'Nice', laugh: 'Ha ha', wow: 'Wow', oops: 'Oops', love: 'Love it' },
  },

  data: {
    search: 'Search',
    add: 'Add a note',
    name: 'Name',
    value: 'Text or link',
    save: 'Save',
    cancel: 'Cancel',
    edit: (name: string) => `Edit ${name}`,
    delete: (name: string) => `Delete ${name}`,
    nameTaken: 'You already have a note of that name.',
    store: (name: string) => name,
    columns: { key: 'Key', value: 'Value', written: 'Writer and time' },
    empty: 'Nothing is shared yet. Add a note or start a match.',
    noHits: 'Nothing matches your search.',
    bytes: (length: number) => count(length, 'byte', 'bytes'),
    more: (hidden: number) => `Show more (${hidden} left)`,
  },

  backup: {
    about: 'A backup holds your notes, chat and match as a readable file. It does not hold the pairing.',
    save: 'Save a backup',
    aboutRestore: (megabytes: number) =>
      `Restoring brings back what is missing or older here, on both phones. It never replaces your match. Files up to ${megabytes} MB.`,
    restore: 'Restore from a file',
    restored: (entries: number) =>
      entries === 0
        ? 'Nothing to restore: no entry is missing or older here.'
        : `Restored ${count(entries, 'entry', 'entries')}.`,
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
}

const STORE_TITLES: Readonly<Record<string, string>> = {
  notes: '笔记',
  chat: '聊天',
  reactions: '表情',
  distributed_db: '对局',
  match_attachments: '对局附件',
}

const chinese: typeof english = {
  sheet: {
    open: '聊天和共享数据',
    close: '关闭',
    tabs: { chat: '聊天', data: '共享数据', backup: '备份' },
    unread: '有新消息',
    otherDevice: '其他设备',
  },

  chat: {
    log: '聊天记录',
    empty: '还没有消息。断开时发的消息，会在下次连上时送达。',
    message: '消息',
    send: '发送',
  },

  reactions: {
    open: '发表情',
    names: { like: '赞', laugh: '哈哈', wow: '哇', oops: '哎呀', love: '喜欢' },
  },

  data: {
    search: '搜索',
    add: '添加笔记',
    name: '标题',
    value: '文字或链接',
    save: '保存',
    cancel: '取消',
    edit: (name) => `编辑“${name}”`,
    delete: (name) => `删除“${name}”`,
    nameTaken: '你已经有同名的笔记了。',
    store: (name) => STORE_TITLES[name] ?? name,
    columns: { key: '键', value: '值', written: '写入者和时间' },
    empty: '还没有共享内容。添加一条笔记，或开始一局游戏吧。',
    noHits: '没有找到相关内容。',
    bytes: (length) => `${length} 字节`,
    more: (hidden) => `显示更多（还有 ${hidden} 条）`,
  },

  backup: {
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
}

/** The words of chat, reactions, shared data and backups. */
export const words = translated(english, chinese)
