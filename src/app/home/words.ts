import { translated } from '../../i18n/language.ts'

export const words = translated(
  {
    headline: 'Two phones. One scan.',
    pitch: 'Show a code to a friend and you are in the same game. No account, nothing to install.',
    invite: 'Play together',
    playAlone: 'Play on this device',
    continueGame: (title: string) => `Continue ${title}`,
    continueHint: 'Your match is where you left it',
    enter: 'Scan or enter a code',
    quick: 'Quick match',
    best: (score: string) => `Best: ${score}`,
    deviceName: 'Your name',
    notSaving: 'This browser is not saving your name and partners. They last until you close this page.',
    settings: 'Settings',
    history: { title: 'History', tagline: 'Replays, ranking and your bests' },
  },
  {
    headline: '两部手机，一扫即玩',
    pitch: '朋友扫码就能玩，免注册，免安装。',
    invite: '一起玩',
    playAlone: '在本机玩',
    continueGame: (title) => `继续玩${title}`,
    continueHint: '上次的对局还在',
    enter: '扫码或输入配对码',
    quick: '快速匹配',
    best: (score) => `最佳：${score}`,
    deviceName: '你的名字',
    notSaving: '此浏览器无法保存你的名字和伙伴，关闭页面后就会丢失。',
    settings: '设置',
    history: { title: '战绩', tagline: '回放、排名和个人最佳' },
  },
)
