import { translated } from '../../i18n/language.ts'

export const SPOKEN = translated(
  {
    moves: 'Moves',
    takenBack: (points: readonly string[]) => `Taken back: ${points.join(', ')}.`,
  },
  {
    moves: '落子记录',
    takenBack: (points) => `已悔棋：${points.join('、')}。`,
  },
)
