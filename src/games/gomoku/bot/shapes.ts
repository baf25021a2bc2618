// Lookup tables of what a stone would make at a point: twos, threes, fours and fives, open or closed.
/** What a stone makes along one line. 2 is a closed two: below a four, one more stone raises a shape by 2. */
const DEAD = 0
const ONE = 1
const OPEN_TWO = 3
export const CLOSED_THREE = 4
const OPEN_THREE = 5
const CLOSED_FOUR = 6
const OPEN_FOUR = 7
const FIVE = 8
const SHAPE_VALUES = [0, 1, 3, 10, 12, 32, 30, 150, 400]

/** What a stone makes along its four lines together. `unstoppable` leaves two points that each make five. */
export const THREAT = { none: 0, closedThree: 1, three: 2, four: 3, unstoppable: 4, five: 5 } as const
export const THREAT_COUNT = 6

/** Only this many points on each side of a point can share a five with it. They are the 8 bits of a mask. */
export const REACH = 4

/** The length of the row through the middle point, which lies between bits 3 and 4. */
function rowLength(own: number): number {
  let length = 1
  for (let bit = REACH; own & (1 << bit); bit++) length++
  for (let bit = REACH - 1; bit >= 0 && own & (1 << bit); bit--) length++
  return length
}

function shapeOf(own: number, blocked: number, known: Uint8Array): number {
  if (rowLength(own) >= 5) return FIVE
  let [fives, best] = [0, DEAD]
  for (let bit = 1; bit < 256; bit <<= 1) {
    if ((own | blocked) & bit) continue
    const next = known[own | bit | (blocked << 8)]!
    if (next === FIVE) fives++
    best = Math.max(best, next)
  }
  if (fives > 0) return fives > 1 ? OPEN_FOUR : CLOSED_FOUR
  return best <= ONE ? DEAD : Math.max(ONE, best - 2)
}

/**
 * By a line's key: a mask of colour 0's stones, and above it one of colour 1's, with the edge set in both.
 * An entry holds colour 0's shape in its low four bits and colour 1's in the high four.
 */
export const LINE_SHAPES = ((): Uint8Array => {
  const known = new Uint8Array(1 << 16)
  for (let own = 255; own >= 0; own--) {
    for (let blocked = 0; blocked < 256; blocked++) {
      if (!(own & blocked)) known[own | (blocked << 8)] = shapeOf(own, blocked, known)
    }
  }
  return known.map((_, key) => {
    const [low, high] = [key & 255, key >> 8]
    return known[(low & ~high) | (high << 8)]! | (known[(high & ~low) | (low << 8)]! << 4)
  })
})()

/** Both by a point's four shapes, four bits each. */
export const THREATS = new Uint8Array(1 << 16)
export const VALUES = new Int16Array(1 << 16)

function describePoint(shapes: readonly number[]): { threat: number; value: number } {
  const count = (least: number): number => shapes.filter((shape) => shape >= least).length
  const value = shapes.reduce((sum, shape) => sum + SHAPE_VALUES[shape]!, 0)
  if (count(FIVE)) return { threat: THREAT.five, value: value + 600 }
  if (count(OPEN_FOUR) || count(CLOSED_FOUR) > 1) return { threat: THREAT.unstoppable, value: value + 200 }
  // Lines that cross are worth more than their sum, since one stone cannot answer both.
  const forks = count(OPEN_THREE) > 1 ? 120 : Math.max(0, count(OPEN_TWO) - 1) * (count(OPEN_THREE) ? 20 : 8)
  if (count(CLOSED_FOUR)) return { threat: THREAT.four, value: value + forks }
  if (count(OPEN_THREE)) return { threat: THREAT.three, value: value + forks }
  return { threat: count(CLOSED_THREE) ? THREAT.closedThree : THREAT.none, value: value + forks }
}

for (let combination = 0; combination < 9 ** 4; combination++) {
  const shapes = [1, 9, 81, 729].map((unit) => Math.floor(combination / unit) % 9)
  const index = shapes.reduce((bits, shape) => (bits << 4) | shape, 0)
  const { threat, value } = describePoint(shapes)
  THREATS[index] = threat
  VALUES[index] = value
}
