import { translated } from '../../../i18n/language.ts'

const SAME_NETWORK =
  'Both devices must be on the same Wi-Fi or hotspot; it needs no internet. Public Wi-Fi and VPNs often keep devices apart. On a hotspot, swap who hosts it.'
const SAME_NETWORK_ZH =
  '两台设备必须连着同一个 Wi-Fi 或热点，不能上网也没关系。公共 Wi-Fi 和 VPN 常会隔离设备。如果用的是热点，试试换另一台设备来开。'
const UPDATE = 'To update, reload Tandem’s home screen while online.'
const UPDATE_ZH = '联网后刷新 Tandem 首页即可更新。'

export const words = translated(
  {
    title: 'Pair without internet',
    intro: 'Two scans, no server',
    needs: 'Put both devices on the same Wi-Fi or hotspot. One shows a code, and the other scans it.',
    resumes: 'If you have played together before, your match carries on.',
    show: 'Show a code',
    scan: 'Scan a code',
    preparing: 'Making the code…',
    connecting: 'Connecting…',
    startAgain: 'Start again',

    showOffer: 'Step 1 of 2: let the other device scan this',
    whereToScan: 'There, choose “Play together”, “No internet?” and “Scan a code”.',
    scanOffer: 'Step 1 of 2: scan the code on the other device',
    next: 'Next: scan their reply',
    showReply: 'Step 2 of 2: let the other device scan this reply',
    whereToReply: 'There, choose “Next: scan their reply”.',
    scanReply: 'Step 2 of 2: scan the reply on the other device',
    back: 'Show my code again',
    stillWaiting: `Scanned, and nothing happens? ${SAME_NETWORK}`,

    qrCode: 'QR code for the other device',
    asText: 'Or send the code as text',
    copy: 'Copy code',
    copied: 'Copied',
    copyByHand: 'The code is selected: copy it from there.',
    pasteInstead: 'Paste the code instead',
    scanInstead: 'Use the camera instead',
    paste: 'Paste the other device’s code',
    use: 'Use this code',

    flaws: {
      CODE_FOREIGN:
        'That is another kind of code. On the other device, choose “No internet?” and “Show a code”.',
      CODE_VERSION: 'That code is from another version of Tandem. Update both devices when they are online.',
      CODE_CUT_OFF: 'The end of that code is missing. Copy all of it.',
      CODE_GARBLED: 'That code was changed on its way. Scan or copy it again.',
      CODE_IS_OFFER:
        'That is a first code, not a reply. The other device must choose “Scan a code” and read yours.',
      CODE_IS_REPLY: 'That is a reply. The other device must start again and choose “Show a code”.',
      CODE_STALE: 'That is the reply to an earlier code. Let the other device start again and scan yours.',
    },

    problems: {
      unreachable: { title: 'The devices can’t reach each other', advice: SAME_NETWORK },
      noAddress: { title: 'Neither device is on a network', advice: SAME_NETWORK },
      NO_WEBRTC: {
        title: 'This browser can’t connect directly',
        advice:
          'WebRTC is missing or turned off. Open Tandem in another browser, or use an invite link when online.',
      },
      INVITE_OWN: { title: 'That code was made on this device', advice: 'Scan it with the other device.' },
      'ours-older': {
        title: 'This device must update',
        advice: `The other device has a newer Tandem. ${UPDATE}`,
      },
      'theirs-older': { title: 'The other device must update', advice: `Its Tandem is older. ${UPDATE}` },
      unknown: { title: 'Pairing didn’t work', advice: 'Start again on both devices.' },
    },
  },
  {
    title: '离线配对',
    intro: '互扫一次，不用服务器',
    needs: '把两台设备连到同一个 Wi-Fi 或热点，一台出示二维码，另一台来扫。',
    resumes: '如果你们一起玩过，可以接着上次的对局玩。',
    show: '出示二维码',
    scan: '扫描二维码',
    preparing: '正在生成二维码…',
    connecting: '正在连接…',
    startAgain: '重新开始',

    showOffer: '第 1/2 步：让对方扫这个码',
    whereToScan: '请对方先点“一起玩”，再点“没有网络？”，然后选择“扫描二维码”。',
    scanOffer: '第 1/2 步：扫描对方的二维码',
    next: '下一步：扫描回复码',
    showReply: '第 2/2 步：让对方扫这个回复码',
    whereToReply: '对方选择“下一步：扫描回复码”。',
    scanReply: '第 2/2 步：扫描对方的回复码',
    back: '再次出示我的码',
    stillWaiting: `扫了没反应？${SAME_NETWORK_ZH}`,

    qrCode: '给对方扫的二维码',
    asText: '或以文字形式发送连接码',
    copy: '复制连接码',
    copied: '已复制',
    copyByHand: '连接码已选中，请手动复制。',
    pasteInstead: '改为粘贴连接码',
    scanInstead: '改用相机扫码',
    paste: '粘贴对方的连接码',
    use: '使用这个码',

    flaws: {
      CODE_FOREIGN: '这不是离线配对用的码。请对方依次选择“没有网络？”“出示二维码”。',
      CODE_VERSION: '这个码来自其他版本的 Tandem。请在联网时更新两台设备。',
      CODE_CUT_OFF: '这个码缺了结尾，请完整复制。',
      CODE_GARBLED: '这个码在传送途中被改动了，请重新扫描或复制。',
      CODE_IS_OFFER: '这是第 1 步的码，不是回复码。请对方选择“扫描二维码”，来扫你的码。',
      CODE_IS_REPLY: '这是回复码。请对方重新开始，并选择“出示二维码”。',
      CODE_STALE: '这个回复码对应的是之前的码。请对方重新开始，再扫一次你的码。',
    },

    problems: {
      unreachable: { title: '两台设备互相连不上', advice: SAME_NETWORK_ZH },
      noAddress: { title: '两台设备都没有接入网络', advice: SAME_NETWORK_ZH },
      NO_WEBRTC: {
        title: '此浏览器无法直连',
        advice: 'WebRTC 不可用或已关闭。请换个浏览器打开 Tandem，或在联网时使用邀请链接。',
      },
      INVITE_OWN: { title: '这是本机生成的码', advice: '请用另一台设备扫描。' },
      'ours-older': { title: '本机需要更新', advice: `对方的 Tandem 版本较新。${UPDATE_ZH}` },
      'theirs-older': { title: '对方需要更新', advice: `对方的 Tandem 版本较旧。${UPDATE_ZH}` },
      unknown: { title: '配对失败', advice: '请在两台设备上重新开始。' },
    },
  },
)
