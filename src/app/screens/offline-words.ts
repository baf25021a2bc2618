const SAME_NETWORK =
  'Both devices must be on the same Wi-Fi or hotspot; it needs no internet. Public Wi-Fi and VPNs often keep devices apart. On a hotspot, swap who hosts it.'

export const offlineWords = {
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
    unknown: { title: 'Pairing didn’t work', advice: 'Start again on both devices.' },
  },
}
