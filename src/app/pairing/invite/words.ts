import { spaced, translated } from '../../../i18n/language.ts'

const ASK_AGAIN = 'Ask your partner for a new one, or send your own.'
const ASK_TO_ADD =
  'To join friends who are already together, ask one of them to tap “Add a person” in their room.'
const ASK_TO_ADD_ZH = '想加入已经在一起的朋友，请其中一位在房间里点“添加成员”。'
const ASK_AGAIN_ZH = '请对方重新邀请，或由你来邀请。'

export const words = translated(
  {
    title: 'Play together',
    instruction: 'Scan this with the other phone’s camera',
    qrCode: 'QR code of the invite link',
    link: 'Or send this link. It works once.',
    copy: 'Copy link',
    copied: 'Copied',
    copyByHand: 'The link is selected: copy it from there.',
    share: 'Share',
    reconnectTitle: 'Reconnect',
    reconnectWarning: (name: string) =>
      `Only for ${name}: whoever opens this takes their place, and gets your shared notes, chat and match.`,
    addWarning: 'Whoever opens this joins the room, and will see its chat and notes, the old ones too.',
    ownTitle: 'Add my device',
    ownWarning: 'Only for a device of your own: it joins this room as you, with all its chat and notes.',
    ended: { title: 'This invite has ended', advice: 'It was withdrawn, or has expired.' },
    noRoom: {
      title: 'Nobody can be added now',
      advice: 'The room is full, or this device is no longer in it.',
    },
    again: 'Make a new invite',
    waiting: 'Waiting for your partner…',
    noServer: 'Can’t reach the server, so this invite won’t work yet. Check your connection. Still trying…',
    onlyThisComputer: 'This link opens on this computer only. Connect it to a network to invite a phone.',
    noInternet: 'No internet?',

    join: {
      title: 'Joining',
      working: 'Finding your partner…',
      inviteInstead: 'Send my own invite',
      showInvite: 'Show my invite',
      problems: {
        INVITE_SPENT: {
          title: 'This invite has already been used',
          advice: `An invite works once, and this one was used, withdrawn or has expired. ${ASK_TO_ADD}`,
        },
        INVITE_CUT_OFF: {
          title: 'This link was cut off',
          advice: 'Its end is missing. Open the whole link, or scan the code on your partner’s screen.',
        },
        INVITE_GARBLED: {
          title: 'This link is garbled',
          advice:
            'It was changed on its way here. Ask for it again, or scan the code on your partner’s screen.',
        },
        INVITE_OWN: { title: 'This is your own invite', advice: 'Open it on the other phone.' },
        'no-server': {
          title: 'Can’t reach the server',
          advice: 'Check that this phone is online, and on the same Wi-Fi as your partner. Still trying…',
        },
        'no-answer': {
          title: 'No answer from the other phone',
          advice:
            'Ask your partner to keep Tandem open, or to send a new invite if this one is old. Still trying…',
        },
        stale: {
          title: 'This invite seems to have ended',
          advice: `It was probably used or has expired, or its sender has closed Tandem. ${ASK_TO_ADD}`,
        },
        unknown: { title: 'Pairing failed', advice: `The invite did not work. ${ASK_AGAIN}` },
      },
    },
  },
  {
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
    addWarning: '打开它的人会加入这个房间，并能看到这里的聊天和笔记，包括以前的。',
    ownTitle: '添加我的设备',
    ownWarning: '只能用于你自己的设备：它会以你的身份加入这个房间，并得到全部聊天和笔记。',
    ended: { title: '这个邀请已失效', advice: '它已被撤回，或已过期。' },
    noRoom: { title: '现在无法添加成员', advice: '房间已满，或本机已不在房间里。' },
    again: '重新邀请',
    waiting: '等待伙伴加入…',
    noServer: '连不上服务器，邀请暂时无法使用。请检查网络。正在重试…',
    onlyThisComputer: '这个链接只能在这台电脑上打开。连上网络后才能邀请手机。',
    noInternet: '没有网络？',

    join: {
      title: '正在加入',
      working: '正在寻找伙伴…',
      inviteInstead: '由我来邀请',
      showInvite: '显示我的邀请',
      problems: {
        INVITE_SPENT: {
          title: '这个邀请已经用过了',
          advice: `每个邀请只能用一次，这个已被使用、撤回或已过期。${ASK_TO_ADD_ZH}`,
        },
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
        stale: {
          title: '这个邀请似乎已失效',
          advice: `它可能已被使用或已过期，也可能对方关闭了 Tandem。${ASK_TO_ADD_ZH}`,
        },
        unknown: { title: '配对失败', advice: `这个邀请无法使用。${ASK_AGAIN_ZH}` },
      },
    },
  },
)
