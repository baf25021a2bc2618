import { spaced, translated } from '../../../i18n/language.ts'

export const words = translated(
  {
    title: 'Quick match',
    looking: 'Looking for someone to play with…',
    privacy: (name: string) =>
      `You appear as ${name}. A stranger gets games and reactions, and nothing else.`,
    noServer: 'Can’t reach the server. Check your connection. Still trying…',
  },
  {
    title: '快速匹配',
    looking: '正在寻找对手…',
    privacy: (name) => spaced`你将显示为${name}，只开放游戏和表情。`,
    noServer: '连不上服务器，请检查网络。正在重试…',
  },
)
