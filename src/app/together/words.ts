import { translated } from '../../i18n/language.ts'

export const words = translated(
  {
    lobby: {
      strangerTitle: 'Not paired with this phone',
      strangerAdvice: 'This address belongs to a pairing that this browser does not have.',
    },

    sheet: {
      close: 'Close',
      tabs: { chat: 'Chat', notes: 'Notes', people: 'People', backup: 'Backup', inspector: 'Inspector' },
      unread: 'New message',
    },
  },
  {
    lobby: {
      strangerTitle: '本机没有这个配对',
      strangerAdvice: '这个地址对应的配对不在此浏览器里。',
    },

    sheet: {
      close: '关闭',
      tabs: { chat: '聊天', notes: '笔记', people: '成员', backup: '备份', inspector: '数据查看器' },
      unread: '有新消息',
    },
  },
)
