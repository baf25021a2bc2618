/** The words of the typed code, the joiner's screen and the quick match. */
export const pairingWords = {
  cancel: 'Cancel',
  noInternet: 'No internet?',

  code: {
    instruction: 'Or type this code on the other phone',
    renew: 'New code',
    ends: {
      expired: 'The code has expired.',
      burnt: 'The code was tried too often.',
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

  quick: {
    title: 'Quick match',
    looking: 'Looking for someone to play with…',
    privacy: (name: string) =>
      `You appear as ${name}. A stranger gets games and reactions, and nothing else.`,
    noServer: 'Can’t reach the server. Check your connection. Still trying…',
  },
}
