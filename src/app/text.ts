import { translated } from '../i18n/language.ts'
import { english } from './text.en.ts'
import { chinese } from './text.zh.ts'

/** The words of the main screens. A game's own words are in its folder. */
export const text = translated(english, chinese)
