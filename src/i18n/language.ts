export const LANGUAGES = ['en', 'zh-Hans'] as const
export type Language = (typeof LANGUAGES)[number]

const STORAGE_KEY = 'tandem.language'

/** The first of a browser's languages that we speak. Readers of any Chinese get Simplified rather than English. */
export function firstSpoken(tags: readonly string[]): Language {
  const spoken = tags.find((tag) => /^(en|zh)(-|$)/i.test(tag))
  return spoken && /^zh/i.test(spoken) ? 'zh-Hans' : 'en'
}

/** Null while the app follows the browser. */
export function chosenLanguage(): Language | null {
  try {
    return LANGUAGES.find((known) => known === localStorage.getItem(STORAGE_KEY)) ?? null
  } catch {
    return null
  }
}

/** Takes effect at the next load. Says whether the choice was stored. */
export function chooseLanguage(choice: Language | null): boolean {
  try {
    if (choice) localStorage.setItem(STORAGE_KEY, choice)
    else localStorage.removeItem(STORAGE_KEY)
    return true
  } catch {
    return false
  }
}

/** Fixed for the life of the page, so that words can be plain constants. A reload costs no match. */
export const language: Language =
  typeof document === 'undefined' ? 'en' : (chosenLanguage() ?? firstSpoken(navigator.languages))

/** For dates: the language as the browser's region writes it, if the browser has it. */
export const locale: string =
  (typeof document !== 'undefined' && navigator.languages.find((tag) => tag.startsWith(language))) || language

/** The English words give the type, so a string that the Chinese lacks is a type error. */
export function translated<Words>(english: Words, chinese: NoInfer<Words>): Words {
  return language === 'en' ? english : chinese
}

/** Chinese puts no space after a full stop. */
export function sentences(...each: readonly string[]): string {
  return each.join(language === 'en' ? ' ' : '')
}

const HAN_MEETS_LATIN = /\p{sc=Han}[\p{sc=Latin}\d]|[\p{sc=Latin}\d]\p{sc=Han}/u

/** A tag for Chinese with a name in it. The name may be in any script, and only Latin is set off by a space. */
export function spaced(parts: TemplateStringsArray, ...names: readonly (string | number)[]): string {
  return parts
    .flatMap((part, index) => [part, String(names[index] ?? '')])
    .reduce((text, next) => text + (HAN_MEETS_LATIN.test(text.slice(-1) + next.charAt(0)) ? ' ' : '') + next)
}
