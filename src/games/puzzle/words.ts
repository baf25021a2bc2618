import { spaced, translated } from '../../i18n/language.ts'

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
const placeZh: typeof place = (row, column) => `第 ${row + 1} 行第 ${column + 1} 列`

export const words = translated(
  {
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
    progress: (placed: number, all: number): string => `${placed}/${all}`,
    finished: (name: string, ms: number): string => `${name} finished in ${exactTime(ms)}`,
    exactTime,
    timeLeft: (ms: number): string => `${clock(ms + 999)} left`,
    lastCall: 'The race has a winner. The others play for places.',
    hint: 'Hint',
    solve: 'Solve',
    stop: 'Stop',
    numbers: 'Numbers',
    nextPicture: 'Next picture',
    noSolver: 'The solver did not start. Try again.',

    solved: (ms: number, count: number): string => `Solved in ${exactTime(ms)} and ${moves(count)}`,
    withHelp: ', with help',
    gaveUp: 'Finished with Solve, which is not a win',
    fewerMoves: 'Solved at the same moment: fewer moves win',
    deadHeat: 'Solved at the same moment, in as many moves',

    /** Only a screen reader says these. */
    spoken: {
      moves: 'Moves',
      keys: 'Arrows go from tile to tile, and Enter slides one towards the gap. Put the tiles in order from 1, row by row.',
      gap: (row: number, column: number) => `Gap, row ${row + 1}, column ${column + 1}`,
      movedTo: (tile: number, row: number, column: number) =>
        `Tile ${tile} to row ${row + 1}, column ${column + 1}.`,
      placed: (count: number, all: number) => `${count} of ${all} in place.`,
      hint: (slide: string, row: number, column: number) =>
        `${slide}, at row ${row + 1}, column ${column + 1}`,
    },
  },
  {
    title: '拼图',
    tagline: '滑动方块，还原图片',
    howTo: '点按或滑动方块，把它移进空位，直到拼出完整的图片。',
    keys: '方向键或 WASD 滑动。N 显示数字，P 换图，H 提示（限单人）。空格暂停。',
    size: '尺寸',
    square,
    moves: (count) => `${count} 步`,
    best: (ms, size) => `${exactTime(ms)}（${square(size)}）`,

    picture: '图片',
    pictures: {
      balloons: '热气球',
      reef: '珊瑚礁',
      space: '太空',
      harbour: '港湾',
      fox: '狐狸',
      garden: '花园',
    },
    photo: '照片',
    choosePhoto: '用自己的照片',
    changePhoto: '换一张照片',
    preparing: '正在处理照片…',
    tooLarge: (limitMb) => `文件超过 ${limitMb} MB，请选一张小一点的图片。`,
    notPicture: '这个文件不是图片。请选择 JPEG、PNG 或 WebP 图片。',
    unsupported: (format) => `此浏览器打不开这张 ${format} 图片。请另存为 JPEG 后再选。`,
    damaged: (format) => `此浏览器打不开这张 ${format} 图片：文件已损坏，或像素过多。`,
    unreadable: '无法读取文件，请重新选择。',
    noCanvas: '此浏览器无法缩小这张图片。',
    photoLost: '照片无法显示，已换成内置图片。',
    loading: '正在加载图片…',

    time: (ms) => `用时 ${clock(ms)}`,
    par: (count) => `最少 ${count} 步`,
    board: (size) => `拼图，${size} 行 ${size} 列`,
    tile: (tile, row, column) => `${tile} 号方块，${placeZh(row, column)}`,
    gap: (row, column) => `空位在${placeZh(row, column)}`,
    slide: (tile) => `滑动 ${tile} 号方块`,
    goal: '原图',
    reference: (name) => `完整的图片：${name}`,
    rival: (name, placed, all) => spaced`${name}已拼好 ${placed} 块，共 ${all} 块`,
    progress: (placed, all) => `${placed}/${all}`,
    finished: (name, ms) => spaced`${name}已完成，用时 ${exactTime(ms)}`,
    exactTime,
    timeLeft: (ms) => `还剩 ${clock(ms + 999)}`,
    lastCall: '已有人率先完成，其余玩家继续争夺名次。',
    hint: '提示',
    solve: '自动拼',
    stop: '停止',
    numbers: '数字',
    nextPicture: '换图',
    noSolver: '求解器未能启动，请重试。',

    solved: (ms, count) => `用时 ${exactTime(ms)}，${count} 步完成`,
    withHelp: '（用了辅助）',
    gaveUp: '用了自动拼，不算获胜',
    fewerMoves: '同时完成，步数少者获胜',
    deadHeat: '同时完成，步数也相同',

    spoken: {
      moves: '移动记录',
      keys: '用方向键选择方块，按回车键把它滑向空位。从 1 开始逐行排好所有方块。',
      gap: (row, column) => `空位，第 ${row + 1} 行第 ${column + 1} 列`,
      movedTo: (tile, row, column) => `${tile} 号方块移到第 ${row + 1} 行第 ${column + 1} 列。`,
      placed: (count, all) => `${all} 块中已有 ${count} 块归位。`,
      hint: (slide, row, column) => `${slide}，在第 ${row + 1} 行第 ${column + 1} 列`,
    },
  },
)
