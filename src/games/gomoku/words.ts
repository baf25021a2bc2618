import { spaced, translated } from '../../i18n/language.ts'
import type { Level } from './rules/state.ts'

const LEVEL_NAMES: Readonly<Record<Level, string>> = { easy: 'Easy', medium: 'Medium', hard: 'Hard' }
const LEVEL_NAMES_ZH: typeof LEVEL_NAMES = { easy: '初级', medium: '中级', hard: '高级' }

const sizeChoice = (size: number): string => `${size} × ${size}`
const column = (index: number): string => String.fromCharCode(65 + index)

export const words = translated(
  {
    title: 'Gomoku',
    tagline: 'Get five in a row',
    howTo: 'Take turns to place a stone. Five in a row wins: across, down or diagonally.',
    keys: 'Arrows aim, Enter places. H hints, U takes back, Space pauses.',
    keysApart: 'Arrows aim, Enter places. H hints, U takes back.',
    size: 'Board',
    sizeChoice,
    level: 'Computer',
    levels: LEVEL_NAMES,
    score: (stones: number, level: Level | undefined): string =>
      level ? `${LEVEL_NAMES[level]} beaten in ${stones} moves` : `Won in ${stones} moves`,

    board: 'Gomoku board',
    column,
    freePoint: (point: string): string => `${point}, free`,
    takenPoint: (point: string, name: string): string => `${point}, ${name}`,
    lastStone: 'last stone',
    winningStone: 'in the winning row',
    played: (name: string, point: string): string => `${name} played ${point}.`,

    toMove: 'To move',
    waiting: 'Waiting',
    stones: (count: number): string => `${count} ${count === 1 ? 'stone' : 'stones'}`,
    yourTurn: 'Your turn',
    turnOf: (name: string): string => `${name} to move`,
    thinking: (name: string): string => `${name} is thinking…`,
    tapAgain: (point: string): string => `Tap ${point} again to place`,
    seekingHint: 'Looking for a good move…',
    hintAt: (point: string): string => `Hint: ${point}`,
    hintFailed: 'The hint could not be worked out',
    asksTakeback: (name: string): string => `${name} asks to undo`,
    awaitingConsent: (name: string): string => `Asking ${name}…`,
    refused: 'Takeback refused',
    confirmResign: 'Give up this game?',
    confirmResignOf: (name: string): string => `${name}, give up?`,

    place: 'Place',
    hint: 'Hint',
    undo: 'Undo',
    takeBack: 'Take back',
    allow: 'Allow',
    refuse: 'Refuse',
    resign: 'Resign',
    giveUp: 'Give up',
    playOn: 'Play on',

    five: 'Five in a row',
    full: 'The board is full',
    resigned: 'Ended by resignation',

    /** Only a screen reader says these. */
    spoken: {
      moves: 'Moves',
      takenBack: (points: readonly string[]) => `Taken back: ${points.join(', ')}.`,
    },
  },
  {
    title: '五子棋',
    tagline: '五子连珠，先连先赢',
    howTo: '双方轮流落子，横、竖、斜任一方向先连成五子者获胜。',
    keys: '方向键选点，回车落子。H 提示，U 悔棋，空格暂停。',
    keysApart: '方向键选点，回车落子。H 提示，U 悔棋。',
    size: '棋盘',
    sizeChoice,
    level: '难度',
    levels: LEVEL_NAMES_ZH,
    score: (stones, level) => (level ? `${stones} 手战胜${LEVEL_NAMES_ZH[level]}电脑` : `${stones} 手获胜`),

    board: '五子棋棋盘',
    column,
    freePoint: (point) => `${point}，空位`,
    takenPoint: (point, name) => `${point}，${name}`,
    lastStone: '最后一手',
    winningStone: '连成五子',
    played: (name, point) => spaced`${name}下在${point}。`,

    toMove: '落子中',
    waiting: '等待中',
    stones: (count) => `${count} 子`,
    yourTurn: '轮到你了',
    turnOf: (name) => spaced`轮到${name}`,
    thinking: (name) => spaced`${name}正在思考…`,
    tapAgain: (point) => `再点一次 ${point} 落子`,
    seekingHint: '正在寻找好棋…',
    hintAt: (point) => `提示：${point}`,
    hintFailed: '没能算出提示',
    asksTakeback: (name) => spaced`${name}请求悔棋`,
    awaitingConsent: (name) => spaced`等待${name}同意…`,
    refused: '对方不同意悔棋',
    confirmResign: '确定认输吗？',
    confirmResignOf: (name) => spaced`${name}确定认输吗？`,

    place: '落子',
    hint: '提示',
    undo: '悔棋',
    takeBack: '悔棋',
    allow: '同意',
    refuse: '拒绝',
    resign: '认输',
    giveUp: '确定认输',
    playOn: '接着下',

    five: '五子连珠',
    full: '棋盘已下满',
    resigned: '一方认输',

    spoken: {
      moves: '落子记录',
      takenBack: (points) => `已悔棋：${points.join('、')}。`,
    },
  },
)
