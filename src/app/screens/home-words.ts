import { translated } from '../../i18n/language.ts'

export const historyCardWords = translated(
  { title: 'History', tagline: 'Replays, ranking and your bests' },
  { title: '战绩', tagline: '回放、排名和个人最佳' },
)
