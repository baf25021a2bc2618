import { useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { chooseLanguage, chosenLanguage, LANGUAGES, type Language } from '../../i18n/language.ts'
import { paths } from '../navigation.tsx'
import { Choice } from '../ui/choice.tsx'
import { Page } from '../ui/page.tsx'
import { preferences, THEMES, usePreferences } from './preferences.ts'
import { words } from './words.ts'
import './settings.css'

/** Each in its own words, for someone who cannot read the present one. */
const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', 'zh-Hans': '简体中文' }

export function Settings(): ReactNode {
  const { theme } = usePreferences()
  return (
    <Page title={words.title}>
      <section className="stack settings">
        <LanguageChoice />
        <Choice
          testId="theme"
          label={words.theme}
          choices={THEMES.map((value) => ({ value, label: words.themes[value] }))}
          value={theme}
          onChange={(chosen) => preferences.update({ theme: chosen })}
        />
        <Switch name="sound" />
        {'vibrate' in navigator && <Switch name="vibration" />}
        <small className="muted">{words.motion}</small>
        <Link className="button" href={paths.restore}>
          {words.restore}
        </Link>
      </section>
    </Page>
  )
}

function LanguageChoice(): ReactNode {
  const [refused, setRefused] = useState(false)

  function choose(choice: Language | 'auto'): void {
    if (chooseLanguage(choice === 'auto' ? null : choice)) location.reload()
    else setRefused(true)
  }

  return (
    <>
      <Choice<Language | 'auto'>
        testId="language"
        label={words.language}
        choices={[
          { value: 'auto', label: words.browserLanguage },
          ...LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] })),
        ]}
        value={chosenLanguage() ?? 'auto'}
        onChange={choose}
      />
      {refused && (
        <p className="notice" role="alert">
          {words.languageNotStored}
        </p>
      )}
    </>
  )
}

function Switch({ name }: { readonly name: 'sound' | 'vibration' }): ReactNode {
  const on = usePreferences()[name]
  return (
    <button
      type="button"
      role="switch"
      className="choice switch"
      data-testid={name}
      aria-checked={on}
      onClick={() => preferences.update({ [name]: !on })}
    >
      {words[name]}
      <span className="switch-track" />
    </button>
  )
}
