import type { ReactNode } from 'react'
import type { GameKit, OptionField } from '../../games/shared/kit.ts'

export type Options = Record<string, OptionField['initial']>

export function initialOptions(kit: GameKit): Options {
  return Object.fromEntries(kit.optionFields.map(({ key, initial }) => [key, initial]))
}

interface GameOptionsProps {
  readonly kit: GameKit
  readonly options: Options
  readonly onChange: (options: Options) => void
}

export function GameOptions({ kit, options, onChange }: GameOptionsProps): ReactNode {
  return kit.optionFields.map(({ key, label, choices }) => (
    <Choice
      key={key}
      testId={`option-${key}`}
      label={label}
      choices={choices}
      value={options[key]}
      onChange={(value) => onChange({ ...options, [key]: value })}
    />
  ))
}

interface ChoiceProps<Value> {
  readonly testId: string
  readonly label: string
  readonly choices: readonly { readonly value: Value; readonly label: string }[]
  readonly value: Value | undefined
  readonly onChange: (value: Value) => void
}

/** A `<select>` whose values keep their types. */
export function Choice<Value extends OptionField['initial']>(props: ChoiceProps<Value>): ReactNode {
  const { testId, label, choices, value, onChange } = props
  return (
    <label className="choice">
      {label}
      <select
        data-testid={testId}
        value={String(value)}
        onChange={({ target }) => {
          const choice = choices[target.selectedIndex]
          if (choice) onChange(choice.value)
        }}
      >
        {choices.map((choice) => (
          <option key={choice.label} value={String(choice.value)}>
            {choice.label}
          </option>
        ))}
      </select>
    </label>
  )
}
