import type { ReactNode } from 'react'
import type { OptionValue } from '../../games/kit/kit.ts'

interface ChoiceProps<Value> {
  readonly testId: string
  readonly label: string
  readonly choices: readonly { readonly value: Value; readonly label: string }[]
  readonly value: Value | undefined
  readonly onChange: (value: Value) => void
}

/** A `<select>` whose values keep their types. */
export function Choice<Value extends OptionValue>(props: ChoiceProps<Value>): ReactNode {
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
