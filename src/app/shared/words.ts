const count = (number: number, one: string, many: string): string => `${number} ${number === 1 ? one : many}`

/** The words of chat, reactions, shared data and backups. */
export const words = {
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
    unchanged: 'Nothing was changed.',
    problems: {
      BACKUP_TOO_LARGE: (megabytes: string) => `A backup can be at most ${megabytes} MB, and this is larger.`,
      BACKUP_UNREADABLE: () => 'The file could not be read.',
      BACKUP_EMPTY: () => 'The file is empty.',
      BACKUP_ENCODING: () => 'The file is not UTF-8 or UTF-16 text.',
      BACKUP_NOT_JSON: (detail: string) => `The file is not JSON, or was cut off (${detail}).`,
      BACKUP_FOREIGN: () => 'The file is not a Tandem backup.',
      BACKUP_NEWER_FORMAT: () => 'A newer version of Tandem made this backup. Update to restore it.',
      BACKUP_DAMAGED: (detail: string) => `The backup is damaged at ${detail}.`,
    },
  },
}
