function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`
}

export const TEXT = {
  title: 'Maze',
  tagline: 'Eat the pellets, dodge the monsters',
  howTo: 'Eat every pellet and keep away from the monsters. In Arcade, a big pellet lets you eat them.',
  mode: 'Mode',
  modeChoices: { classic: 'Classic', arcade: 'Arcade' },
  monsters: 'Monsters',
  keys: 'WASD or arrows steer. Space pauses.',
  classicFeat: (pellets: number, monsters: number): string =>
    `${counted(pellets, 'pellet')}, ${counted(monsters, 'monster')}`,
  arcadeFeat: (points: number, monsters: number): string =>
    `${counted(points, 'point')} in Arcade, ${counted(monsters, 'monster')}`,
  level: (level: number, last: number): string => `Level ${level} of ${last}`,
  lives: (name: string, lives: number): string => `${name}: ${counted(lives, 'life', 'lives')}`,
  you: 'You',
  cleared: 'Every pellet eaten',
  allCleared: 'Every maze cleared',
  outOfLives: (level: number): string => `Out of lives on level ${level}`,
  caught: 'Caught by a monster',
  bothCaught: 'Both players caught',
  leftEarly: 'A player left the maze',
  board: (pellets: number): string => `Maze with ${counted(pellets, 'pellet')} left`,
} as const
