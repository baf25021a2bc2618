import { translated } from '../../i18n/language.ts'

export const words = translated(
  { mute: 'Mute', unmute: 'Unmute', result: 'Result', playArea: 'Play area' },
  { mute: '静音', unmute: '取消静音', result: '对局结果', playArea: '游戏区域' },
)
