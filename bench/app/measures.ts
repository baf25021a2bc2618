import type { Measure } from '../measure.ts'
import { frames } from './frames.ts'
import { keyToScreen } from './key-to-screen.ts'
import { soak } from './soak.ts'
import { weight } from './weight.ts'

/** The measures of the app itself, which has no rival to run beside it. */
export const APP_MEASURES: readonly Measure[] = [weight, frames, soak, keyToScreen]
