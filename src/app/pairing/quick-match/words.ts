import { spaced, translated } from '../../../i18n/language.ts'

export const words = translated(
  {
    title: 'Quick match',
    stranger: 'Stranger',
    looking: 'Looking for someone to play with…',
    privacy: (name: string) =>
      `You appear as ${name}. A stranger gets games and reactions, and nothing else.`,
    obstacles: {
      'no-server': 'Can’t reach the server. Check your connection. Still trying…',
      'ours-older':
        'This phone must update: another player has a newer Tandem. Go to the home screen and reload.',
      'theirs-older': 'A player was found, but their Tandem is older and must update. Still looking…',
    },
  },
  {
    title: '快速匹配',
    stranger: '陌生人',
    looking: '正在寻找对手…',
    privacy: (name) => spaced`你将显示为${name}，只开放游戏和表情。`,
    obstacles: {
      'no-server': '连不上服务器，请检查网络。正在重试…',
      'ours-older': '本机需要更新：其他玩家的 Tandem 版本较新。请回到首页并刷新。',
      'theirs-older': '找到了一位玩家，但对方的 Tandem 版本较旧，需要更新。继续寻找中…',
    },
  },
)
