import { translated } from '../../i18n/language.ts'

export const words = translated(
  {
    cancel: 'Cancel',

    obstacles: {
      refused: {
        title: 'The server is too busy',
        advice: 'It is full, or has too many connections from this network. Still trying…',
      },
      'ours-older': {
        title: 'This phone must update',
        advice: 'The other phone has a newer Tandem. Go to the home screen, reload, and try again.',
      },
      'theirs-older': {
        title: 'The other phone must update',
        advice: 'Its Tandem is older. There, go to the home screen, reload, and try again.',
      },
    },
    notice: ({ title, advice }: { title: string; advice: string }) => `${title}. ${advice}`,

    enter: {
      title: 'Join a partner',
      instruction: 'Scan your partner’s QR code, or enter their invite',
      field: 'Six-digit code or link',
      submit: 'Join',
      again: 'Enter a code again',
      unreadable: {
        typed: 'That is neither a six-digit code nor an invite link.',
        scanned: 'That QR code is not a Tandem invite.',
      },
    },

    scanner: {
      picture: 'Camera picture',
      problems: {
        missing: 'This page has no camera to use here.',
        denied: 'The camera is not allowed. You can allow it in the browser’s settings for this site.',
        busy: 'The camera could not start. Another app may be using it.',
        unanswered: 'The camera has not started. Allow it if the browser asks.',
        blank: 'The camera shows no picture.',
        'no-decoder': 'The code reader could not be loaded.',
      },
    },
  },
  {
    cancel: '取消',

    obstacles: {
      refused: { title: '服务器太忙', advice: '服务器已满，或来自这个网络的连接太多。正在重试…' },
      'ours-older': { title: '本机需要更新', advice: '对方的 Tandem 版本较新。请回到首页并刷新，再试一次。' },
      'theirs-older': {
        title: '对方需要更新',
        advice: '对方的 Tandem 版本较旧。请对方回到首页并刷新，再试一次。',
      },
    },
    notice: ({ title, advice }) => `${title}。${advice}`,

    enter: {
      title: '加入游戏',
      instruction: '扫描对方的二维码，或手动输入',
      field: '六位配对码或邀请链接',
      submit: '加入',
      again: '重新输入配对码',
      unreadable: {
        typed: '这既不是六位配对码，也不是邀请链接。',
        scanned: '这个二维码不是 Tandem 的邀请。',
      },
    },

    scanner: {
      picture: '相机画面',
      problems: {
        missing: '此页面没有可用的相机。',
        denied: '没有相机权限。可以在浏览器的网站设置里开启。',
        busy: '相机无法启动，可能正被其他应用占用。',
        unanswered: '相机还没启动。如果浏览器询问，请选择允许。',
        blank: '相机没有画面。',
        'no-decoder': '扫码功能加载失败。',
      },
    },
  },
)
