import { locale, sentences, spaced, translated } from '../../i18n/language.ts'

interface Counts {
  readonly notes: number
  readonly messages: number
  readonly hasGame: boolean
}

const listOf = (parts: readonly (string | false)[]): string =>
  new Intl.ListFormat(locale, { type: 'conjunction' }).format(parts.filter((part) => part !== false))
const isNothing = ({ notes, messages, hasGame }: Counts): boolean => notes + messages === 0 && !hasGame
const some = (count: number, thing: string): string | false =>
  count > 0 && `${count.toLocaleString(locale)} ${thing}${count === 1 ? '' : 's'}`

export const words = translated(
  {
    about:
      'A backup holds this room’s notes, chat and games as a readable file. It lets nobody into the room.',
    title: 'Backup',
    save: 'Save a backup',
    noFile: 'No file? A browser inside another app may not save any.',
    share: 'Share the backup',
    saveElsewhere: 'Under People, add this phone’s own browser as your device, and save there.',
    aboutRestore: (megabytes: number) =>
      `Restoring brings back what is missing, for everyone here. It undoes no later edit, and nothing that someone else has deleted. Files up to ${megabytes} MB.`,
    restore: 'Restore from a file',
    restored: (counts: Counts) =>
      isNothing(counts)
        ? 'There was nothing to restore.'
        : `Restored ${listOf([some(counts.notes, 'note'), some(counts.messages, 'message'), counts.hasGame && 'a game'])}.`,
    leftOut: (entries: number) =>
      entries === 1 ? '1 damaged entry was left out.' : `${entries} damaged entries were left out.`,
    foreign: (authors: string, readers: string) =>
      `This backup is of another room (${authors}).${readers && ` Restoring shares its notes and chat with ${readers}.`}`,
    whoIsWho: 'Say who is who, so that everything keeps its author.',
    isNow: (name: string) => `${name} is`,
    notHere: 'Not here',
    restoreAndShare: 'Restore and share',
    restoreNow: 'Restore',
    cancel: 'Cancel',
    screen: {
      title: 'Restore a backup',
      lead: 'Bring back a room’s notes and chat from a file that was saved in Tandem.',
      orReconnect:
        'If someone still has the room, you need no file. Ask them to reconnect you, and everything comes back.',
      found: (names: string) => `This backup is of ${names}.`,
      youAre: 'You are',
      inviteBack: 'They are in a new room, with only you in it. Invite the others back under People.',
      open: 'Open the room',
    },
    failed: (problem: string) => sentences(problem, 'Nothing was changed.'),
    unfinished: 'That could not be finished. Reload the page and try again.',
    problems: {
      BACKUP_TOO_LARGE: (megabytes: number) => `A backup can be at most ${megabytes} MB, and this is larger.`,
      BACKUP_UNREADABLE: () => 'The file could not be read.',
      BACKUP_EMPTY: () => 'The file is empty.',
      BACKUP_ENCODING: () => 'The file is not UTF-8 or UTF-16 text.',
      BACKUP_NOT_JSON: () => 'The file is not a backup, or it is damaged or cut off.',
      BACKUP_FOREIGN: () => 'The file is not a Tandem backup.',
      BACKUP_NEWER_FORMAT: () => 'A newer version of Tandem made this backup. Update to restore it.',
      BACKUP_DAMAGED: (entry: number) =>
        entry ? `Entry ${entry} of the backup is damaged.` : 'The backup is damaged.',
    },
  },
  {
    about: '备份会把这个房间的笔记、聊天和对局存成一个明文文件。凭它无法进入房间。',
    title: '备份',
    save: '保存备份',
    noFile: '没有得到文件？其他应用内置的浏览器可能无法保存文件。',
    share: '分享备份',
    saveElsewhere: '请在“成员”里把手机自带的浏览器添加为你的设备，再到那里保存。',
    aboutRestore: (megabytes) =>
      `恢复会为这里的所有人补回缺失的内容，不会撤销之后的修改，也不会找回别人删除的内容。文件最大 ${megabytes} MB。`,
    restore: '从文件恢复',
    restored: (counts) =>
      isNothing(counts)
        ? '没有可恢复的内容。'
        : `已恢复：${[counts.notes > 0 && `${counts.notes} 条笔记`, counts.messages > 0 && `${counts.messages} 条消息`, counts.hasGame && '1 局游戏'].filter(Boolean).join('、')}。`,
    leftOut: (entries) => `有 ${entries} 条数据已损坏，未能恢复。`,
    foreign: (authors, readers) =>
      `这份备份来自另一个房间（${authors}）。${readers && spaced`恢复后，其中的笔记和聊天会共享给${readers}。`}`,
    whoIsWho: '请确认谁是谁，内容才会归在原作者名下。',
    isNow: (name) => spaced`${name}是`,
    notHere: '不在这里',
    restoreAndShare: '恢复并共享',
    restoreNow: '恢复',
    cancel: '取消',
    screen: {
      title: '恢复备份',
      lead: '用 Tandem 保存的文件，找回一个房间的笔记和聊天。',
      orReconnect: '如果还有人留着这个房间，就不需要文件。请对方重新连接你，所有内容都会回来。',
      found: (names) => spaced`这是${names}的备份。`,
      youAre: '你是',
      inviteBack: '内容放在了一个新房间里，目前只有你。可以在“成员”里把其他人请回来。',
      open: '打开房间',
    },
    failed: (problem) => sentences(problem, '现有数据没有改动。'),
    unfinished: '操作未能完成。请刷新页面后重试。',
    problems: {
      BACKUP_TOO_LARGE: (megabytes) => `备份超过了 ${megabytes} MB 的上限。`,
      BACKUP_UNREADABLE: () => '无法读取文件。',
      BACKUP_EMPTY: () => '文件是空的。',
      BACKUP_ENCODING: () => '文件不是 UTF-8 或 UTF-16 文本。',
      BACKUP_NOT_JSON: () => '这不是备份文件，或者文件已损坏、不完整。',
      BACKUP_FOREIGN: () => '这不是 Tandem 的备份文件。',
      BACKUP_NEWER_FORMAT: () => '这份备份来自更新版本的 Tandem，请更新后再恢复。',
      BACKUP_DAMAGED: (entry) => (entry ? `备份的第 ${entry} 条数据已损坏。` : '备份已损坏。'),
    },
  },
)

export function describeRestored(counts: Counts & { readonly damaged: number }): string {
  return sentences(words.restored(counts), ...(counts.damaged > 0 ? [words.leftOut(counts.damaged)] : []))
}
