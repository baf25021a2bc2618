import { useState, type ReactNode } from 'react'
import { MAX_NAME_LENGTH, shownName, withNickname, type Partner } from '../profile/profile.ts'
import { profileStore } from '../profile/profile-store.ts'
import { Modal } from '../ui/modal.tsx'
import { words } from './words.ts'

interface PartnerDialogProps {
  readonly partner: Partner
  readonly onClose: () => void
  readonly onForgotten: (erased: boolean) => void
}

export function PartnerDialog({ partner, onClose, onForgotten }: PartnerDialogProps): ReactNode {
  const [step, setStep] = useState<'renaming' | 'asking' | 'erasing'>('renaming')
  const name = shownName(partner)
  const [draft, setDraft] = useState(name)

  function rename(): void {
    profileStore.update((profile) => withNickname(profile, partner.id, draft))
    onClose()
  }

  function forgetPartner(): void {
    setStep('erasing')
    import('./forget.ts').then(({ forget }) => forget(partner)).then(onForgotten, () => setStep('asking'))
  }

  if (step !== 'renaming') {
    const erasing = step === 'erasing'
    return (
      <Modal key="forget" title={words.forgetTitle(name)} onClose={onClose}>
        <p className="muted">{words.forgetWarning}</p>
        <button type="button" className="button primary" disabled={erasing} onClick={onClose}>
          {words.keep}
        </button>
        <button type="button" className="button danger" disabled={erasing} onClick={forgetPartner}>
          {words.forgetForGood}
        </button>
      </Modal>
    )
  }
  return (
    <Modal title={name} onClose={onClose}>
      <form className="stack" action={rename}>
        <label className="nickname">
          <small className="muted">{words.nickname}</small>
          <input
            value={draft}
            placeholder={partner.name}
            maxLength={MAX_NAME_LENGTH}
            autoComplete="off"
            enterKeyHint="done"
            spellCheck={false}
            onChange={({ target }) => setDraft(target.value)}
          />
        </label>
        <button type="submit" className="button primary">
          {words.done}
        </button>
      </form>
      <button type="button" className="button danger" onClick={() => setStep('asking')}>
        {words.forget}
      </button>
    </Modal>
  )
}
