import { useEffect, useRef, useState, type ReactNode } from 'react'
import { createCode } from '../../../pairing/code/code.ts'
import { offerCode, type CodeRequest } from '../../../pairing/code/offer-code.ts'
import type { Obstacle } from '../../../pairing/obstacles.ts'
import { useConfig } from '../../config/use-config.ts'
import { records } from '../../profile/profile-store.ts'
import { termsOf } from '../../rooms/admission.ts'
import { Modal } from '../../ui/modal.tsx'
import { claimInvite } from '../invite/invite-claim.ts'
import { CheckSymbols } from './check-symbols.tsx'
import { words } from './words.ts'

/** A confirmed offer outlives its screen, so its joiner is answered after a lost link or another tab's pairing. */
const LINGER_MS = 30_000

interface CodeOfferProps {
  /** Of the link beside the code. Pairing by the code spends it too, as the joiner has seen it. */
  readonly inviteId: string
  /** Must be the same function at every render. */
  readonly onObstacle: (obstacle: Obstacle | null) => void
}

/** The invite screen's six digits. A code that has ended is renewed only by hand, which keeps guessing slow. */
export function CodeOffer(props: CodeOfferProps): ReactNode {
  const [round, setRound] = useState(0)
  return <OneCode key={round} {...props} onRenew={() => setRound(round + 1)} />
}

interface OneCodeProps extends CodeOfferProps {
  readonly onRenew: () => void
}

function OneCode({ inviteId, onObstacle, onRenew }: OneCodeProps): ReactNode {
  const { servers } = useConfig()
  const [code] = useState(createCode)
  const [request, setRequest] = useState<CodeRequest | null>(null)
  const confirmed = useRef(false)
  const [end, setEnd] = useState<keyof typeof words.ends>()

  useEffect(() => {
    const invite = records.invites.get(inviteId)
    if (!invite) return undefined
    const offer = offerCode({
      ...termsOf(records, invite, Date.now),
      code,
      servers,
      claim: (joinerKey) => claimInvite(invite, joinerKey),
      onRequest: setRequest,
      onObstacle,
      onEnd(cause) {
        onObstacle(null)
        setEnd(cause)
      },
    })
    // So that after a reload the joiner is not left showing symbols to nobody.
    function end(): void {
      offer.close()
      setEnd('expired')
    }
    addEventListener('pagehide', end)
    return () => {
      removeEventListener('pagehide', end)
      if (confirmed.current) setTimeout(() => offer.close(), LINGER_MS)
      else offer.close()
    }
  }, [code, servers, inviteId, onObstacle])

  function confirm(): void {
    confirmed.current = true
    request?.confirm()
    setRequest(null)
    setEnd('used')
  }

  return (
    <div className="typed-code">
      <span className="muted" aria-live="polite">
        {end ? words.ends[end] : words.instruction}
      </span>
      {end ? (
        <button type="button" className="button" onClick={onRenew}>
          {words.renew}
        </button>
      ) : (
        <strong data-testid="invite-code">{`${code.slice(0, 3)} ${code.slice(3)}`}</strong>
      )}
      {request && <Comparison request={request} onConfirm={confirm} />}
    </div>
  )
}

interface ComparisonProps {
  readonly request: CodeRequest
  readonly onConfirm: () => void
}

function Comparison({ request, onConfirm }: ComparisonProps): ReactNode {
  return (
    <Modal title={words.check.question} onClose={() => request.refuse()}>
      <CheckSymbols check={request.check} />
      <div className="button-row">
        <button type="button" className="button" onClick={() => request.refuse()}>
          {words.check.refuse}
        </button>
        <button type="button" className="button primary" onClick={onConfirm}>
          {words.check.confirm}
        </button>
      </div>
    </Modal>
  )
}
