import { translated } from '../../../i18n/language.ts'

export const words = translated(
  {
    instruction: 'Or type this code on the other phone',
    renew: 'New code',
    ends: {
      expired: 'The code has expired.',
      burnt: 'The code was tried too often.',
      'too-many-codes':
        'Too many codes were used on this network. Use the QR code or the link, or wait ten minutes.',
      used: 'Confirmed. Pairing…',
    },
    problems: {
      'no-answer': {
        title: 'No phone answers to this code',
        advice: 'Check the digits. A code lasts five minutes, while its screen is open. Still trying…',
      },
      CODE_REFUSED: {
        title: 'The other phone did not confirm',
        advice: 'Check the code with your partner, and try again.',
      },
      CODE_SPENT: { title: 'This code no longer works', advice: 'Ask your partner for a new one.' },
      TOO_MANY_CODES: {
        title: 'Too many codes were tried on this network',
        advice: 'Scan your partner’s QR code or open their link instead, or wait ten minutes.',
      },
    },

    check: {
      label: 'Check symbols',
      question: 'Does the other phone show these symbols?',
      show: 'Show these symbols to your partner, who confirms them on the other phone.',
      confirm: 'Yes, pair',
      refuse: 'No',
      symbols: {
        sun: 'Sun',
        moon: 'Moon',
        star: 'Star',
        heart: 'Heart',
        house: 'House',
        tree: 'Tree',
        fish: 'Fish',
        key: 'Key',
        flag: 'Flag',
        boat: 'Boat',
        cup: 'Cup',
        bell: 'Bell',
        crown: 'Crown',
        eye: 'Eye',
        note: 'Note',
        bolt: 'Bolt',
      },
    },
  },
  {
    instruction: '或让对方输入配对码',
    renew: '换一个',
    ends: {
      expired: '配对码已过期。',
      burnt: '配对码尝试次数过多。',
      'too-many-codes': '这个网络使用配对码的次数过多。请改用二维码或链接，或等十分钟再试。',
      used: '已确认，正在配对…',
    },
    problems: {
      'no-answer': {
        title: '没有手机响应这个配对码',
        advice: '请核对数字。配对码五分钟内有效，且对方不能离开该页面。正在重试…',
      },
      CODE_REFUSED: { title: '对方没有确认', advice: '请和对方核对配对码，再试一次。' },
      CODE_SPENT: { title: '配对码已失效', advice: '请对方换一个配对码。' },
      TOO_MANY_CODES: {
        title: '这个网络尝试配对码的次数过多',
        advice: '请改为扫描对方的二维码或打开邀请链接，或等十分钟再试。',
      },
    },

    check: {
      label: '核对图案',
      question: '对方手机上也是这些图案吗？',
      show: '把这些图案给对方看，由对方在手机上确认。',
      confirm: '一样，配对',
      refuse: '不一样',
      symbols: {
        sun: '太阳',
        moon: '月亮',
        star: '星星',
        heart: '爱心',
        house: '房子',
        tree: '松树',
        fish: '小鱼',
        key: '钥匙',
        flag: '旗子',
        boat: '帆船',
        cup: '杯子',
        bell: '铃铛',
        crown: '皇冠',
        eye: '眼睛',
        note: '音符',
        bolt: '闪电',
      },
    },
  },
)
