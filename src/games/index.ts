import { gomokuListing } from './gomoku/listing.ts'
import { hideListing } from './hide/listing.ts'
import type { GameListing } from './kit/kit.ts'
import { mazeListing } from './maze/listing.ts'
import { puzzleListing } from './puzzle/listing.ts'
import { snakeListing } from './snake/listing.ts'

/** In the home screen's order, a line a game. */
// prettier-ignore
export const GAMES: readonly GameListing[] = [
  mazeListing,
  snakeListing,
  gomokuListing,
  hideListing,
  puzzleListing,
]
