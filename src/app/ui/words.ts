import { translated } from '../../i18n/language.ts'
import type { Seat } from '../../match/game.ts'

export const words = translated(
  {
    appName: 'Tandem',
    home: 'Home',
    back: 'Back',
    loading: 'Loading…',
    you: 'You',
    bot: 'Computer',
    botIn: (seat: Seat) => `Bot ${seat}`,
    player: (seat: Seat) => `Player ${seat}`,

    names: {
      colours: 'Amber Azure Coral Copper Golden Indigo Jade Lilac Mint Olive Ruby Silver'.split(' '),
      animals: 'Badger Crane Falcon Fox Gecko Heron Koala Lynx Otter Panda Puffin Robin Seal Tiger'.split(
        ' ',
      ),
      join: (colour: string, animal: string) => `${colour} ${animal}`,
    },

    crash: {
      title: 'Something went wrong',
      kept: 'Nothing is lost: your matches and partners are kept.',
      advice: 'Check your connection and try again.',
      reload: 'Try again',
      goHome: 'Go to the home screen',
    },
  },
  {
    appName: 'Tandem',
    home: '首页',
    back: '返回',
    loading: '加载中…',
    you: '你',
    bot: '电脑',
    botIn: (seat) => `电脑 ${seat}`,
    player: (seat) => `玩家 ${seat}`,

    names: {
      colours: '琥珀 天蓝 珊瑚 赤铜 金色 靛蓝 翡翠 丁香 薄荷 橄榄 朱红 银色'.split(' '),
      animals: '松鼠 仙鹤 猎鹰 狐狸 壁虎 白鹭 考拉 山猫 水獭 熊猫 海鹦 云雀 海豹 老虎'.split(' '),
      join: (colour, animal) => colour + animal,
    },

    crash: {
      title: '出错了',
      kept: '不会丢失任何内容：对局和伙伴都还在。',
      advice: '请检查网络后重试。',
      reload: '重试',
      goHome: '回到首页',
    },
  },
)
