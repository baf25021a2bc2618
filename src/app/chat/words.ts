import { translated } from '../../i18n/language.ts'

export const words = translated(
  {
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
  },
  {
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
  },
)
