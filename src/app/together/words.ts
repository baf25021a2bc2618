import { translated } from '../../i18n/language.ts'
import type { Seat } from '../../match/game.ts'

export const words = translated(
  {
    lobby: {
      title: 'Paired',
      game: 'Game',
      seats: 'Take a seat to start on both phones',
      seat: (seat: Seat) => `Seat ${seat}`,
      lastMatchUnreadable: 'Your last match could not be opened. Take a seat to start a new one.',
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
      title: '已配对',
      game: '游戏',
      seats: '选个座位，两部手机同时开始',
      seat: (seat) => `座位 ${seat}`,
      lastMatchUnreadable: '无法打开上次的对局。选个座位，重开一局吧。',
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
