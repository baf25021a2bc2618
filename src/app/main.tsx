import { createRoot } from 'react-dom/client'
import { SEAT_COLOURS } from '../games/kit/kit.ts'
import { language } from '../i18n/language.ts'
import { SEATS } from '../match/game.ts'
import './ui/base.css'
import './ui/controls.css'
import './home/opening.css'
import { App } from './app.tsx'
import { paths } from './navigation.tsx'
import { prepareToJoin } from './pairing/head-start.ts'
import { registerServiceWorker } from './service-worker.ts'
import { preferences } from './settings/preferences.ts'

/** The service worker fetches the whole app, which would hold up the few files that joining needs. */
const JOIN_FIRST_MS = 3000

const root = document.documentElement
root.lang = language
for (const seat of SEATS) root.style.setProperty(`--seat-${seat}`, SEAT_COLOURS[seat])

// public/theme.js has shown the stored theme already, and listens for a new one.
preferences.subscribe(() =>
  dispatchEvent(new CustomEvent('themechoice', { detail: preferences.get().theme })),
)
// Coming back to the home screen must not play the opening again.
addEventListener('hashchange', () => root.classList.remove('opening'), { once: true })

function start(container: HTMLElement): void {
  const isJoining = location.hash.startsWith(`#${paths.join('')}`)
  if (isJoining) prepareToJoin()
  createRoot(container).render(<App />)
  if (isJoining) setTimeout(registerServiceWorker, JOIN_FIRST_MS)
  else registerServiceWorker()
}

// public/browser-check.js takes it away from a browser that is too old.
const container = document.getElementById('app')
if (container) start(container)
