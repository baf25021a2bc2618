import { spaced, translated } from '../../i18n/language.ts'

export const words = translated(
  {
    playWith: (name: string) => `Play with ${name}`,
    presence: {
      unknown: 'Already paired, no scan needed',
      offline: 'Not online',
      online: 'Online',
      waiting: 'Waiting for you now',
    },
    others: 'Other partners',
    edit: (name: string) => `Rename or forget ${name}`,
    nickname: 'Their name on this device',
    done: 'Done',
    forget: 'Forget…',
    forgetTitle: (name: string) => `Forget ${name}?`,
    forgetWarning:
      'This erases your matches, chat and notes with them from this device. To play again you must pair again.',
    keep: 'Keep',
    forgetForGood: 'Forget and erase',
    notErased:
      'Forgotten, but this browser failed to erase what you shared. Clearing this site’s data removes it.',
  },
  {
    playWith: (name) => spaced`和${name}一起玩`,
    presence: {
      unknown: '已配对，无需扫码',
      offline: '不在线',
      online: '在线',
      waiting: '正在等你',
    },
    others: '其他伙伴',
    edit: (name) => spaced`备注或删除${name}`,
    nickname: '备注名（仅本机可见）',
    done: '完成',
    forget: '删除伙伴…',
    forgetTitle: (name) => spaced`删除${name}？`,
    forgetWarning: '你们的对局、聊天和笔记都会从本机清除。想再一起玩，需要重新配对。',
    keep: '保留',
    forgetForGood: '删除并清除数据',
    notErased: '伙伴已删除，但浏览器未能清除你们共享的内容。清除本网站的数据即可彻底删除。',
  },
)
