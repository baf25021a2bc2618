import type { ReactNode } from 'react'
import type { GameKit, PickerProps } from '../../games/kit/kit.ts'
import type { AnyLineup } from '../../match/view.ts'
import { Choice } from '../ui/choice.tsx'
import { lastChoices } from './last-choices.ts'

export type Choices = Pick<PickerProps, 'options' | 'attachment'>

interface GameOptionsProps extends Pick<PickerProps, 'onBusy'> {
  readonly kit: GameKit
  readonly lineup: AnyLineup
  readonly choices: Choices
  readonly ownFiles?: boolean
  readonly onChange: (choices: Choices) => void
}

export function GameOptions({
  kit,
  lineup,
  choices: { options, attachment },
  ownFiles = true,
  onChange,
  onBusy,
}: GameOptionsProps): ReactNode {
  const fields = kit.optionFields.filter(({ offered }) => offered?.(lineup, options) ?? true)

  function choose(choices: Choices): void {
    lastChoices.remember(kit.game.id, { options: choices.options })
    onChange(choices)
  }

  return (
    <>
      {fields.map(({ key, label, choices }) => (
        <Choice
          key={key}
          testId={`option-${key}`}
          label={label}
          choices={choices}
          value={options[key]}
          onChange={(value) => choose({ options: { ...options, [key]: value }, attachment })}
        />
      ))}
      {kit.Picker && (
        <kit.Picker
          options={options}
          attachment={attachment}
          ownFiles={ownFiles}
          onChange={(picked, attached) => choose({ options: picked, attachment: attached })}
          onBusy={onBusy}
        />
      )}
    </>
  )
}
