import { translated } from '../../i18n/language.ts'
import type { Lineup } from '../../match/view.ts'

export const words = translated(
  {
    start: 'Start',
    continue: 'Continue your match',
    startAnew: 'Erase that match and start anew',
    lineup: 'Players',
    lineups: {
      alone: 'Just me',
      bot: 'Me vs computer',
      'shared-device': 'Two on this device',
    } satisfies Record<Lineup, string>,
  },
  {
    start: '开始',
    continue: '继续未完成的对局',
    startAnew: '放弃那一局，重新开局',
    lineup: '玩家',
    lineups: { alone: '单人', bot: '人机对战', 'shared-device': '同屏双人' },
  },
)
