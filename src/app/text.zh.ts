import { spaced } from '../i18n/language.ts'
import type { english } from './text.en.ts'

const askAgain = '请对方重新邀请，或由你来邀请。'

export const chinese: typeof english = {
  appName: 'Tandem',
  home: '首页',
  loading: '加载中…',
  you: '你',
  youAreOut: '你已出局',
  isOut: (name) => spaced`${name}已出局`,
  notSaving: '无法保存到本机，正在重试…',

  welcome: {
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
  },

  partners: {
    playWith: (name) => spaced`和${name}一起玩`,
    presence: {
      unknown: '已配对，无需扫码',
      offline: '不在线',
      online: '在线',
      waiting: '正在等你',
    },
    others: '其他伙伴',
    edit: (name) => spaced`备注或删除${name}`,
    nickname: '备注名（仅本机可见）',
    done: '完成',
    forget: '删除伙伴…',
    forgetTitle: (name) => spaced`删除${name}？`,
    forgetWarning: '你们的对局、聊天和笔记都会从本机清除。想再一起玩，需要重新配对。',
    keep: '保留',
    forgetForGood: '删除并清除数据',
    notErased: '伙伴已删除，但浏览器未能清除你们共享的内容。清除本网站的数据即可彻底删除。',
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

  names: {
    colours: '琥珀 天蓝 珊瑚 赤铜 金色 靛蓝 翡翠 丁香 薄荷 橄榄 朱红 银色'.split(' '),
    animals: '松鼠 仙鹤 猎鹰 狐狸 壁虎 白鹭 考拉 山猫 水獭 熊猫 海鹦 云雀 海豹 老虎'.split(' '),
    join: (colour, animal) => colour + animal,
  },

  solo: {
    start: '开始',
    lineup: '玩家',
    lineups: { alone: '单人', bot: '人机对战', 'shared-device': '同屏双人' },
    bot: '电脑',
    player: (seat) => `玩家 ${seat}`,
  },

  invite: {
    title: '一起玩',
    instruction: '用另一部手机的相机扫码',
    qrCode: '邀请链接的二维码',
    link: '或发送这个链接，仅限使用一次',
    copy: '复制链接',
    copied: '已复制',
    copyByHand: '链接已选中，请手动复制。',
    share: '分享',
    reconnectTitle: '重新连接',
    reconnectWarning: (name) =>
      spaced`只能发给${name}：谁打开它，谁就会顶替对方，并得到你们共享的笔记、聊天和对局。`,
    waiting: '等待伙伴加入…',
    noServer: '连不上服务器，邀请暂时无法使用。请检查网络。正在重试…',
    onlyThisComputer: '这个链接只能在这台电脑上打开。连上网络后才能邀请手机。',
  },

  join: {
    title: '正在加入',
    working: '正在寻找伙伴…',
    inviteInstead: '由我来邀请',
    showInvite: '显示我的邀请',
    problems: {
      INVITE_SPENT: { title: '这个邀请已经用过了', advice: `每个邀请只能用一次。${askAgain}` },
      INVITE_CUT_OFF: {
        title: '链接不完整',
        advice: '链接缺了结尾。请打开完整的链接，或扫描对方屏幕上的二维码。',
      },
      INVITE_GARBLED: {
        title: '链接已损坏',
        advice: '链接在传送途中被改动了。请对方重发，或扫描对方屏幕上的二维码。',
      },
      INVITE_OWN: { title: '这是你自己的邀请', advice: '请在另一部手机上打开。' },
      'no-server': {
        title: '连不上服务器',
        advice: '请确认本机已联网，并和对方连着同一个 Wi-Fi。正在重试…',
      },
      'no-answer': {
        title: '对方手机没有响应',
        advice: '请对方不要关闭 Tandem；如果邀请已过期，请对方重新邀请。正在重试…',
      },
      unknown: { title: '配对失败', advice: `这个邀请无法使用。${askAgain}` },
    },
  },

  lobby: {
    title: '已配对',
    partner: '伙伴',
    game: '游戏',
    seats: '选个座位，两部手机同时开始',
    seat: (seat) => `座位 ${seat}`,
    lastMatchUnreadable: '无法打开上次的对局。选个座位，重开一局吧。',
    strangerTitle: '本机没有这个配对',
    strangerAdvice: '这个地址对应的配对不在此浏览器里。',
  },

  link: {
    direct: '直连',
    relay: '中转',
    away: '对方不在',
    'at-home': '对方不在',
    'no-server': '重连中…',
    'ours-older': '需要更新',
    'theirs-older': '需要更新',
    ping: (ms) => `${Math.max(1, Math.round(ms))} 毫秒`,
  },

  noPath: {
    causes: {
      away: (name) =>
        spaced`${name}不在线，或已关闭 Tandem。请对方打开后选择你。如果对方手机里已经没有你，请重新连接。`,
      'at-home': (name) => spaced`${name}在首页，能看到你在等。`,
      'no-server': () => '本机连不上服务器，请检查网络。连着同一个 Wi-Fi 或热点时，没有服务器也能玩。',
      'ours-older': (name) => spaced`本机需要更新：${name}的 Tandem 版本较新。`,
      'theirs-older': (name) => spaced`${name}的 Tandem 版本较旧，需要更新。请对方回到首页并刷新。`,
    },
    strangerCauses: {
      away: (name) => spaced`${name}已离开或掉线。`,
      'no-server': () => '本机连不上服务器，请检查网络。正在重试…',
    },
    twoCodes: '互扫二维码',
    reconnect: '重新连接',
    update: '立即更新',
    findAnother: '换个对手',
  },

  absence: {
    title: (name) => spaced`正在等待${name}`,
    wait: '继续等待',
    finishAgainstBot: '让电脑接着玩',
    leave: '退出对局',
  },

  play: {
    pause: '暂停',
    resume: '继续',
    restart: '重新开始',
    restartKey: 'R 重新开始。',
    leave: '退出',
    paused: '已暂停',
    pauseCauses: {
      you: () => '你暂停了游戏。',
      partner: (name) => spaced`${name}暂停了游戏。`,
      'partner-hidden': (name) => spaced`${name}暂时离开了，回来后就继续。`,
      'partner-unreachable': (name) => spaced`与${name}的连接已断开，正在重连…`,
      'catching-up': (name) => spaced`正在与${name}同步…`,
    },
    wantsRestart: (name) => spaced`${name}想重新开始。同意请先暂停，或按 R。`,
    offersRestart: (name) => spaced`${name}想重新开始。`,
    awaitingRestart: (name) => spaced`等待${name}同意重新开始…`,
    pad: (seat) => `玩家 ${seat} 的方向键`,
    headings: { 1: '左', 2: '上', 3: '右', 4: '下' },
    leaveTitle: '退出这一局？',
    leaveWarning: (name) => spaced`退出即认输，${name}获胜。`,
    stay: '继续玩',
    forfeit: '认输并退出',
  },

  result: {
    youWin: '你赢了！',
    wins: (name) => spaced`${name}获胜`,
    draw: '平局',
    noResult: '对局结束，不计胜负',
    gameOver: '游戏结束',
    left: (name) => spaced`${name}已退出对局`,
    soloTally: (won, played) => (won > 0 ? `${played} 局 ${won} 胜` : `第 ${played} 局`),
    tally: (won, lost, draws) => `${won} 胜 ${lost} 负${draws > 0 ? ` ${draws} 平` : ''}`,
    personalBest: '个人最佳',
    rematch: '再来一局',
    wantsRematch: (name) => spaced`${name}想再来一局`,
    awaitingRematch: (name) => spaced`等待${name}…`,
    changeGame: '换个游戏',
  },

  crash: {
    title: '出错了',
    advice: '请检查网络后重试。',
    reload: '重试',
    unreadable: { title: '无法显示这一局', advice: '请重试，或返回后重开一局。' },
    newerFormat: {
      title: '数据来自更新的版本',
      advice: '当前版本的 Tandem 打不开这些数据，也没有改动它们。请联网后刷新，完成更新。',
    },
  },
}
