import { spaced, translated } from '../../i18n/language.ts'

export const words = translated(
  {
    link: {
      direct: 'Direct',
      relay: 'Relayed',
      away: 'Partner away',
      'at-home': 'Partner away',
      arriving: 'Partner away',
      busy: 'Partner busy',
      left: 'Partner gone',
      nobody: 'Only you here',
      removed: 'Removed',
      'no-server': 'Reconnecting…',
      'ours-older': 'Update needed',
      'theirs-older': 'Update needed',
      ping: (ms: number) => `${Math.max(1, Math.round(ms))} ms`,
    },

    noPath: {
      causes: {
        away: (name: string) =>
          `${name} is offline or has closed Tandem. Ask them to open it and choose you. If their phone has forgotten you, reconnect.`,
        'at-home': (name: string) => `${name} is on the home screen, and can see that you are waiting.`,
        arriving: (name: string) => `${name} is opening the room…`,
        busy: (name: string) => `${name} is playing with someone else, and can see that you are waiting.`,
        left: (name: string) => `${name} is no longer in this room.`,
        'no-server': () =>
          'This device can’t reach the server. Check its connection. On one Wi-Fi or hotspot you can do without a server.',
        'ours-older': (name: string) => `This device must update: ${name} has a newer version of Tandem.`,
        'theirs-older': (name: string) =>
          `${name} must update: their Tandem is older. Ask them to go to its home screen and reload.`,
      },
      strangerCauses: {
        away: (name: string) => `${name} has left or lost their connection.`,
        'no-server': () => 'This device can’t reach the server. Check its connection. Still trying…',
      },
      twoCodes: 'Use two QR codes',
      reconnect: 'Reconnect',
      update: 'Update now',
      findAnother: 'Find someone else',
    },
  },
  {
    link: {
      direct: '直连',
      relay: '中转',
      away: '对方不在',
      'at-home': '对方不在',
      arriving: '对方不在',
      busy: '对方在忙',
      left: '对方已退出',
      nobody: '只有你在',
      removed: '已被移除',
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
        arriving: (name) => spaced`${name}正在进入房间…`,
        busy: (name) => spaced`${name}正在和别人玩，能看到你在等。`,
        left: (name) => spaced`${name}已不在这个房间。`,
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
  },
)
