const MS_PER_MINUTE = 60_000

/** Minutes and seconds, such as 1:07. */
function clock(ms: number): string {
  const seconds = Math.floor((ms % MS_PER_MINUTE) / 1000)
  return `${Math.floor(ms / MS_PER_MINUTE)}:${String(seconds).padStart(2, '0')}`
}

function exactTime(ms: number): string {
  return `${clock(ms)}.${Math.floor((ms % 1000) / 100)}`
}

const square = (size: number | string): string => `${size} × ${size}`
const moves = (count: number): string => `${count} ${count === 1 ? 'move' : 'moves'}`
const place = (row: number, column: number): string => `row ${row + 1}, column ${column + 1}`

export const TEXT = {
  title: 'Puzzle',
  tagline: 'Slide the picture back together',
  howTo: 'Tap or swipe tiles into the gap until the picture is whole.',
  keys: 'Arrows or WASD slide. N numbers, P picture, H hint when alone. Space pauses.',
  size: 'Size',
  square,
  moves,
  best: (ms: number, size: string): string => `${exactTime(ms)} on ${square(size)}`,

  picture: 'Picture',
  pictures: {
    balloons: 'Balloons',
    reef: 'Reef',
    space: 'Space',
    harbour: 'Harbour',
    fox: 'Fox',
    garden: 'Garden',
  },
  photo: 'Photo',
  choosePhoto: 'Use your own photo',
  changePhoto: 'Use another photo',
  preparing: 'Preparing the photo…',
  tooLarge: (limitMb: number): string => `This file is over ${limitMb} MB. Choose a smaller picture.`,
  notPicture: 'This file is not a picture. Choose a JPEG, PNG or WebP.',
  unsupported: (format: string): string =>
    `This browser cannot decode this ${format} picture. Save it as a JPEG and choose that.`,
  damaged: (format: string): string =>
    `This browser cannot decode this ${format} picture. It is damaged or has too many pixels.`,
  unreadable: 'This file could not be read. Choose it again.',
  noCanvas: 'This browser could not scale the picture down.',
  photoLost: 'The photo cannot be shown, so here is one of ours.',
  loading: 'Loading the picture…',

  time: (ms: number): string => `Time ${clock(ms)}`,
  par: (count: number): string => `Par ${count}`,
  board: (size: number): string => `Puzzle, ${size} by ${size}`,
  tile: (tile: number, row: number, column: number): string => `Tile ${tile}, ${place(row, column)}`,
  gap: (row: number, column: number): string => `The gap is at ${place(row, column)}`,
  slide: (tile: number): string => `Slide tile ${tile}`,
  goal: 'Goal',
  reference: (name: string): string => `The finished picture: ${name}`,
  rival: (name: string, placed: number, all: number): string =>
    `${name} has ${placed} of ${all} tiles in place`,
  hint: 'Hint',
  solve: 'Solve',
  stop: 'Stop',
  numbers: 'Numbers',
  nextPicture: 'Next picture',
  noSolver: 'The solver did not start. Try again.',

  solved: (ms: number, count: number): string => `Solved in ${exactTime(ms)} and ${moves(count)}`,
  withHelp: ', with help',
  fewerMoves: 'Solved at the same moment: fewer moves win',
  deadHeat: 'Solved at the same moment, in as many moves',
} as const
