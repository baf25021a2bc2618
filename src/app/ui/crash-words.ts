import { translated } from '../../i18n/language.ts'

export const words = translated(
  { kept: 'Nothing is lost: your matches and partners are kept.', goHome: 'Go to the home screen' },
  { kept: '不会丢失任何内容：对局和伙伴都还在。', goHome: '回到首页' },
)
