import { createRoot } from 'react-dom/client'
import { SEAT_COLOURS } from '../games/shared/palette.ts'
import { SEATS } from '../match/game.ts'
import './styles/base.css'
import './styles/controls.css'
import { App } from './app.tsx'
import { keepAvailableOffline } from './offline.ts'

for (const seat of SEATS) document.documentElement.style.setProperty(`--seat-${seat}`, SEAT_COLOURS[seat])

const container = document.getElementById('app')
if (!container) throw new Error('The page has no #app element')
createRoot(container).render(<App />)
keepAvailableOffline()
