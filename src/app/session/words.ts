import { translated } from '../../i18n/language.ts'

export const words = translated(
  {
    notSaving: 'Not saving on this device. Still trying…',
    unreadable: { title: 'This match can’t be shown', advice: 'Try again, or go back and start a new one.' },
    newerFormat: {
      title: 'Saved by a newer version',
      advice:
        'This version of Tandem cannot open that data, and has left it untouched. Go online and reload to update.',
    },

    otherTab: {
      elsewhere: {
        title: 'Open in another tab',
        advice: 'Only one tab can play. If you play here, the other one stops and nothing is lost.',
        action: 'Play here',
      },
      lost: {
        title: 'Moved to another tab',
        advice: 'Another tab has taken your seat, so this one has stopped.',
        action: 'Take it back',
      },
    },
  },
  {
    notSaving: '无法保存到本机，正在重试…',
    unreadable: { title: '无法显示这一局', advice: '请重试，或返回后重开一局。' },
    newerFormat: {
      title: '数据来自更新的版本',
      advice: '当前版本的 Tandem 打不开这些数据，也没有改动它们。请联网后刷新，完成更新。',
    },

    otherTab: {
      elsewhere: {
        title: '已在另一个标签页打开',
        advice: '只能在一个标签页里玩。改在这里玩，另一个就会停下，进度不会丢失。',
        action: '在这里玩',
      },
      lost: {
        title: '已转到另一个标签页',
        advice: '另一个标签页接手了你的座位，这里已停下。',
        action: '回到这里玩',
      },
    },
  },
)
