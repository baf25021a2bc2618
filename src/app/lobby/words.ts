import { spaced, translated } from '../../i18n/language.ts'
import type { Seat } from '../../match/game.ts'

export const words = translated(
  {
    title: 'Paired',
    roomTitle: 'Room',
    game: 'Game',
    lastMatchUnreadable: 'Your last match could not be opened. Take a seat to start a new one.',

    seats: {
      seat: (seat: Seat) => `Seat ${seat}`,
      free: 'Free',
      pair: 'Take a seat to start on both phones',
      daysApart: 'Take a seat. Moves can be days apart',
      many: 'Two take a seat, then one starts',
      party: 'Take your seats, then one starts',
      awaiting: 'Waiting for someone to take the other seat',
      awaitingParty: 'Wait for others, or set the number of players',
      theComputer: 'the computer',
      players: 'Players',
      whoeverSits: 'As seated',
      ready: (name: string) => `Ready to play ${name}`,
      theirFile: (name: string) => `${name} has the photo, and so starts`,
      occupied: 'The seats are free when this match ends',
      rival: 'Against',
      start: 'Start',
      continueWith: (name: string) => `Continue with ${name}`,
    },

    ongoing: {
      othersPlay: (names: string, game: string, several: boolean) =>
        `${names} ${several ? 'are' : 'is'} playing ${game}.`,
      othersAside: (names: string, game: string, several: boolean) =>
        `${names} ${several ? 'have' : 'has'} an unfinished match of ${game}.`,
      watch: 'Watch',
      aside: (rival: string, game: string) => `${game} with ${rival} is set aside.`,
      goesOn: (names: string, game: string) => `${game} with ${names} goes on. The computer plays for you.`,
      elsewhere: (rival: string, game: string) => `${game} with ${rival} is on your other device.`,
      resume: 'Back to the match',
      playHere: 'Play here',
      against: (rival: string, game: string) => `${game} with ${rival}`,
      prospects: {
        result: (_rival: string) => 'See how it ended',
        'own-turn': (_rival: string) => 'Your turn',
        'their-turn': (rival: string) => `${rival}’s turn`,
      },
    },

    standings: { title: 'Room table', player: 'Player', points: 'Points', won: 'Wins', played: 'Played' },

    replace: {
      title: 'End the unfinished match?',
      warning: 'Starting another ends it with no result.',
      keep: 'Keep it',
      go: 'End it and start',
    },
  },
  {
    title: '已配对',
    roomTitle: '房间',
    game: '游戏',
    lastMatchUnreadable: '无法打开上次的对局。选个座位，重开一局吧。',

    seats: {
      seat: (seat) => `座位 ${seat}`,
      free: '空位',
      pair: '选个座位，两部手机同时开始',
      daysApart: '选个座位，隔几天再下也行',
      many: '两人入座后，由其中一人开始',
      party: '大家入座后，由其中一人开始',
      awaiting: '等待有人坐另一个座位',
      awaitingParty: '等待其他人入座，或设定人数',
      theComputer: '电脑',
      players: '人数',
      whoeverSits: '按入座人数',
      ready: (name) => spaced`可以和${name}开始了`,
      theirFile: (name) => spaced`照片在${name}那里，请对方开始`,
      occupied: '这一局结束后才能入座',
      rival: '对手',
      start: '开始',
      continueWith: (name) => spaced`继续与${name}对局`,
    },

    ongoing: {
      othersPlay: (names, game) => spaced`${names}正在玩${game}。`,
      othersAside: (names, game) => spaced`${names}有一局${game}还没结束。`,
      aside: (rival, game) => spaced`与${rival}的${game}已搁置。`,
      goesOn: (names, game) => spaced`与${names}的${game}还在继续，电脑正在替你玩。`,
      elsewhere: (rival, game) => spaced`与${rival}的${game}在你的另一台设备上。`,
      watch: '观战',
      resume: '回到对局',
      playHere: '在本机继续',
      against: (rival, game) => spaced`与${rival}的${game}`,
      prospects: {
        result: () => '查看结果',
        'own-turn': () => '轮到你了',
        'their-turn': (rival) => spaced`轮到${rival}`,
      },
    },

    standings: { title: '积分榜', player: '玩家', points: '积分', won: '胜场', played: '场次' },

    replace: {
      title: '结束未完的对局？',
      warning: '另开一局会结束它，不计胜负。',
      keep: '保留',
      go: '结束并开始',
    },
  },
)
