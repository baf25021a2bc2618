import { useEffect, useRef, useState, type ReactNode } from 'react'
import { useLocation } from 'wouter'
import { offerCode, type CodeRequest } from '../../group/offer-code.ts'
import { randomId } from '../../net/keys.ts'
import { useConfig } from '../network/use-config.ts'
import { paths } from '../paths.ts'
import { profileStore } from '../profile/use-profile.ts'
import { pairingWords as words } from '../screens/pairing-words.ts'
import { CheckSymbols } from './check-symbols.tsx'
import { knownPairings, withPairing } from './known.ts'

/** How long an offer outlives its screen after pairing, in case its welcome was lost with the link. */
const LINGER_MS = 30_000

/** The invite screen's six digits. A code that has ended is renewed only by hand, which keeps guessing slow. */
export function CodeOffer({ rejoins }: { readonly rejoins: string | undefined }): ReactNode {
  const [round, setRound] = useState(0)
  return <OneCode key={round} rejoins={rejoins} onRenew={() => setRound(round + 1)} />
}

interface OneCodeProps {
  readonly rejoins: string | undefined
  readonly onRenew: () => void
}

function OneCode({ rejoins, onRenew }: OneCodeProps): ReactNode {
  const { servers } = useConfig()
  const [, navigate] = useLocation()
  const [code, setCode] = useState('')
  const [request, setRequest] = useState<CodeRequest | null>(null)
  const [end, setEnd] = useState<keyof typeof words.code.ends>()

  useEffect(() => {
    const { deviceId, name, partners } = profileStore.get()
    const returning = partners.find(({ id }) => id === rejoins)
    let paired = false
    const offer = offerCode({
      servers,
      device: { id: returning?.ownId ?? deviceId, name },
      known: knownPairings,
      rejoin: returning && { secret: returning.secret, deviceId: returning.id },
      onRequest: setRequest,
      onEnd: setEnd,
      onPaired(pairing) {
        paired = true
        profileStore.update((profile) => withPairing(profile, pairing, randomId()))
        navigate(paths.partner(pairing.partner.id), { replace: true })
      },
    })
    setCode(offer.code)
    return () => (paired ? void setTimeout(() => offer.close(), LINGER_MS) : offer.close())
  }, [servers, rejoins, navigate])

  function confirm(): void {
    request?.confirm()
    setRequest(null)
    setEnd('used')
  }

  return (
    <div className="typed-code">
      <span className="muted" aria-live="polite">
        {end ? words.code.ends[end] : words.code.instruction}
      </span>
      {end ? (
        <button type="button" className="button" onClick={onRenew}>
          {words.code.renew}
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
  const dialog = useRef<HTMLDialogElement>(null)
  useEffect(() => dialog.current?.showModal(), [])
  return (
    <dialog
      ref={dialog}
      className="comparison"
      aria-labelledby="comparison"
      onCancel={() => request.refuse()}
    >
      <h2 id="comparison">{words.check.question}</h2>
      <CheckSymbols check={request.check} />
      <div className="button-row">
        <button type="button" className="button" onClick={() => request.refuse()}>
          {words.check.refuse}
        </button>
        <button type="button" className="button primary" onClick={onConfirm}>
          {words.check.confirm}
        </button>
      </div>
    </dialog>
  )
}
