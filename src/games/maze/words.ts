import { translated } from '../../i18n/language.ts'

function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`
}

export const words = translated(
  {
    title: 'Maze',
    tagline: 'Eat the pellets, dodge the monsters',
    howTo:
      'Swipe to steer. Eat every pellet and avoid the monsters. In Arcade, a big pellet lets you eat them.',
    mode: 'Mode',
    modeChoices: { classic: 'Classic', arcade: 'Arcade' },
    monsters: 'Monsters',
    start: 'Opening',
    startChoices: { fair: 'Fair', original: 'Original' },
    swipe: 'Swipe to steer',
    swipeOwnHalf: 'Swipe on your side',
    left: (pellets: number): string => `${counted(pellets, 'pellet')} left`,
    keys: 'WASD or arrows steer. Space pauses.',
    classicScore: (pellets: number, monsters: number): string =>
      `${counted(pellets, 'pellet')}, ${counted(monsters, 'monster')}`,
    arcadeScore: (points: number, monsters: number): string =>
      `${counted(points, 'point')} in Arcade, ${counted(monsters, 'monster')}`,
    level: (level: number, last: number): string => `Level ${level} of ${last}`,
    lives: (name: string, lives: number): string => `${name}: ${counted(lives, 'life', 'lives')}`,
    you: 'You',
    cleared: 'Every pellet eaten',
    allCleared: 'Every maze cleared',
    outOfLives: (level: number): string => `Out of lives on level ${level}`,
    caught: 'Caught by a monster',
    bothCaught: 'Both players caught',
    allCaught: 'Everyone caught',
    board: (pellets: number): string => `Maze with ${counted(pellets, 'pellet')} left`,
  },
  {
    title: '迷宫',
    tagline: '吃光豆子，躲开怪物',
    howTo: '滑动屏幕转向。吃光所有豆子，别碰到怪物。街机模式下，吃下能量豆就能反吃怪物。',
    mode: '模式',
    modeChoices: { classic: '经典', arcade: '街机' },
    monsters: '怪物数量',
    start: '开局',
    startChoices: { fair: '公平', original: '原版' },
    swipe: '滑动屏幕转向',
    swipeOwnHalf: '在自己一侧滑动转向',
    left: (pellets) => `还剩 ${pellets} 颗豆子`,
    keys: 'WASD 或方向键转向。空格暂停。',
    classicScore: (pellets, monsters) => `${pellets} 豆，${monsters} 怪`,
    arcadeScore: (points, monsters) => `街机 ${points} 分，${monsters} 怪`,
    level: (level, last) => `第 ${level}/${last} 关`,
    lives: (name, lives) => `${name}：${lives} 条命`,
    you: '你',
    cleared: '豆子全部吃光',
    allCleared: '全部通关',
    outOfLives: (level) => `止步第 ${level} 关`,
    caught: '被怪物抓住了',
    bothCaught: '两人都被抓住了',
    allCaught: '所有人都被抓住了',
    board: (pellets) => `迷宫，还剩 ${pellets} 颗豆子`,
  },
)
