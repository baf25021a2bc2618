export const TEXT = {
  title: 'Maze',
  tagline: 'Eat the pellets, dodge the monsters',
  howTo: 'Eat every pellet and keep away from the monsters. You run until you meet a wall.',
  monsters: 'Monsters',
  keys: 'Arrows or WASD steer. Space pauses.',
  pellets: (count: number): string => `${count} pellets`,
  you: 'You',
  cleared: 'Every pellet eaten',
  caught: 'Caught by a monster',
  bothCaught: 'Both players caught',
  leftEarly: 'A player left the maze',
  board: (pellets: number): string => `Maze with ${pellets} ${pellets === 1 ? 'pellet' : 'pellets'} left`,
} as const
