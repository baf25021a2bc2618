import { useEffect, useState, type ReactNode } from 'react'
import * as v from 'valibot'
import { Redirect, useLocation } from 'wouter'
import { sentences } from '../../../i18n/language.ts'
import { readOffer, type OfflineOffer } from '../../../pairing/offline/offline-code.ts'
import { LINK_PATIENCE_MS } from '../../../pairing/offline/offline-exchange.ts'
import { paths } from '../../navigation.tsx'
import { Duo } from '../../ui/icons.tsx'
import { Page, Problem } from '../../ui/page.tsx'
import { attemptOfflinePairing, type AttemptState } from './offline-attempt.ts'
import { flawIn, ReadCode, ShowCode, type Flaw } from './offline-steps.tsx'
import { words } from './words.ts'
import './offline-pairing.css'
import '../pairing.css'

const KnownError = v.object({ code: v.picklist(['NO_WEBRTC', 'INVITE_OWN']) })

type Stage =
  | { readonly name: 'choosing' }
  | { readonly name: 'scanning'; readonly flaw?: Flaw }
  | { readonly name: 'pairing'; readonly offer?: OfflineOffer }

interface OfflinePairingProps {
  /** One that another screen has scanned. */
  readonly offer?: string | undefined
  /** The invite in whose place the codes are shown. */
  readonly inviteId?: string
}

/** Pairs by two QR codes. */
export function OfflinePairing({ offer: brought, inviteId }: OfflinePairingProps): ReactNode {
  const [, navigate] = useLocation()
  const [stage, setStage] = useState(() => firstStage(brought))

  function startAgain(): void {
    if (brought) navigate(paths.offline, { replace: true })
    setStage({ name: 'choosing' })
  }

  return (
    <Page title={words.title}>
      {stage.name === 'choosing' && <Choice onStage={setStage} />}
      {stage.name === 'scanning' && (
        <ReadCode
          heading={words.scanOffer}
          firstFlaw={stage.flaw}
          onText={(text) => setStage({ name: 'pairing', offer: readOffer(text) })}
        >
          <Button label={words.startAgain} onClick={startAgain} />
        </ReadCode>
      )}
      {stage.name === 'pairing' && <Attempt offer={stage.offer} inviteId={inviteId} onRestart={startAgain} />}
    </Page>
  )
}

function firstStage(brought: string | undefined): Stage {
  if (!brought) return { name: 'choosing' }
  const flaw = flawIn(() => readOffer(brought))
  return flaw ? { name: 'scanning', flaw } : { name: 'pairing', offer: readOffer(brought) }
}

function Choice({ onStage }: { readonly onStage: (stage: Stage) => void }): ReactNode {
  return (
    <section className="message">
      <h2 className="lead">{words.intro}</h2>
      <p className="muted">{sentences(words.needs, words.resumes)}</p>
      <Button primary label={words.show} onClick={() => onStage({ name: 'pairing' })} />
      <Button label={words.scan} onClick={() => onStage({ name: 'scanning' })} />
    </section>
  )
}

function Attempt({
  offer,
  inviteId,
  onRestart,
}: {
  readonly offer: OfflineOffer | undefined
  readonly inviteId: string | undefined
  readonly onRestart: () => void
}): ReactNode {
  const [state, setState] = useState<AttemptState>({ step: 'preparing' })
  const [overdue, setOverdue] = useState(false)
  useEffect(() => attemptOfflinePairing(offer, inviteId, setState), [offer, inviteId])

  const waiting = state.step === 'connecting' || state.step === 'replying'
  useEffect(() => {
    const timer = waiting ? setTimeout(setOverdue, LINK_PATIENCE_MS, true) : undefined
    return () => clearTimeout(timer)
  }, [waiting])

  const problem = (cause: keyof typeof words.problems): ReactNode => (
    <Problem {...words.problems[cause]}>
      <Button primary label={words.startAgain} onClick={onRestart} />
    </Problem>
  )
  if (state.step === 'preparing') return <Busy label={words.preparing} />
  if (state.step === 'offering') return <Offering code={state.code} onReply={state.takeReply} />
  if (state.step === 'paired') return <Redirect to={paths.room(state.roomId)} replace />
  if (state.step === 'outdated') return problem(state.mismatch)
  if (state.step === 'failed') return problem(v.is(KnownError, state.error) ? state.error.code : 'unknown')
  if (state.step === 'connecting') {
    if (!state.hasAddress) return problem('noAddress')
    return overdue ? problem('unreachable') : <Busy label={words.connecting} />
  }
  // This device cannot tell whether its reply has been read, so the code stays beside the advice.
  return (
    <ShowCode heading={words.showReply} code={state.code}>
      <p className="muted">{words.whereToReply}</p>
      {overdue && (
        <>
          <output className="notice">{words.stillWaiting}</output>
          <Button label={words.startAgain} onClick={onRestart} />
        </>
      )}
    </ShowCode>
  )
}

function Offering({
  code,
  onReply,
}: {
  readonly code: string
  readonly onReply: (text: string) => void
}): ReactNode {
  const [scanning, setScanning] = useState(false)
  return scanning ? (
    <ReadCode heading={words.scanReply} onText={onReply}>
      <Button label={words.back} onClick={() => setScanning(false)} />
    </ReadCode>
  ) : (
    <ShowCode heading={words.showOffer} code={code}>
      <p className="muted">{words.whereToScan}</p>
      <Button primary label={words.next} onClick={() => setScanning(true)} />
    </ShowCode>
  )
}

function Busy({ label }: { readonly label: string }): ReactNode {
  return (
    <section className="message" aria-busy="true">
      <Duo />
      <output className="lead">{label}</output>
    </section>
  )
}

interface ButtonProps {
  readonly label: string
  readonly primary?: boolean
  readonly onClick: () => void
}

function Button({ label, primary, onClick }: ButtonProps): ReactNode {
  return (
    <button type="button" className={primary ? 'button primary' : 'button'} onClick={onClick}>
      {label}
    </button>
  )
}
