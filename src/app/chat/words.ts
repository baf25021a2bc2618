import { locale, translated } from '../../i18n/language.ts'

const count = (number: number): string => number.toLocaleString(locale)

export const words = translated(
  {
    chat: {
      log: 'Messages',
      empty: 'No messages yet.',
      today: 'Today',
      yesterday: 'Yesterday',
      unread: 'New',
      earlier: (hidden: number) => `Show earlier messages (${count(hidden)})`,
      cut: (kept: number) => `Older messages have been removed. A chat keeps its last ${count(kept)}.`,
      tooLong: (excess: number, limit: number) =>
        `A message can have ${count(limit)} characters. Shorten this by ${count(excess)}, or put it in a note.`,
      states: { waiting: 'Waiting', sent: 'Sent', delivered: 'Delivered' },
      partly: (reached: number, of: number) => `Reached ${reached} of ${of}`,
      hints: {
        noMailbox: 'A message waits on this device until you are both online.',
        noMailboxForMany:
          'A message waits until you are both online: the reader, and you or someone who has it.',
        unavailable: 'The server is out of reach. Your messages wait here until it is back.',
        full: 'The server has no space left, so a message waits until you are both online.',
        removed: 'This device was removed from the room, so its messages reach nobody.',
      },
      message: 'Message',
      send: 'Send',
    },

    reactions: {
      open: 'React',
      names: { like: 'Nice', laugh: 'Ha ha', wow: 'Wow', oops: 'Oops', love: 'Love it' },
    },
  },
  {
    chat: {
      log: '聊天记录',
      empty: '还没有消息。',
      today: '今天',
      yesterday: '昨天',
      unread: '以下是新消息',
      earlier: (hidden) => `显示更早的消息（${count(hidden)} 条）`,
      cut: (kept) => `更早的消息已清除。聊天只保留最近 ${count(kept)} 条。`,
      tooLong: (excess, limit) =>
        `一条消息最多 ${count(limit)} 个字符。请删去 ${count(excess)} 个，或改存为笔记。`,
      states: { waiting: '等待发送', sent: '已发送', delivered: '已送达' },
      partly: (reached, of) => `已送达 ${reached}/${of} 人`,
      hints: {
        noMailbox: '消息会先留在本机，等双方同时在线时送达。',
        noMailboxForMany: '对方与你或已收到消息的人同时在线时，消息才会送达。',
        unavailable: '连不上服务器。消息会先留在本机，连上后再发出。',
        full: '服务器空间已满，消息要等双方同时在线时才能送达。',
        removed: '本机已被移出房间，发出的消息没有人能收到。',
      },
      message: '消息',
      send: '发送',
    },

    reactions: {
      open: '发表情',
      names: { like: '赞', laugh: '哈哈', wow: '哇', oops: '哎呀', love: '喜欢' },
    },
  },
)
