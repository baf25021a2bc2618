import type { Heading, Seat } from '../match/game.ts'
import type { Lineup, PauseCause } from '../match/view.ts'

const askAgain = 'Ask your partner for a new one, or send your own.'

export const english = {
  appName: 'Tandem',
  home: 'Home',
  loading: 'Loading…',
  you: 'You',
  youAreOut: 'You are out',
  isOut: (name: string) => `${name} is out`,
  notSaving: 'Not saving on this device. Still trying…',

  welcome: {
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
  },

  partners: {
    playWith: (name: string) => `Play with ${name}`,
    presence: {
      unknown: 'Already paired, no scan needed',
      offline: 'Not online',
      online: 'Online',
      waiting: 'Waiting for you now',
    },
    others: 'Other partners',
    edit: (name: string) => `Rename or forget ${name}`,
    nickname: 'Their name on this device',
    done: 'Done',
    forget: 'Forget…',
    forgetTitle: (name: string) => `Forget ${name}?`,
    forgetWarning:
      'This erases your matches, chat and notes with them from this device. To play again you must pair again.',
    keep: 'Keep',
    forgetForGood: 'Forget and erase',
    notErased:
      'Forgotten, but this browser failed to erase what you shared. Clearing this site’s data removes it.',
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

  names: {
    colours: 'Amber Azure Coral Copper Golden Indigo Jade Lilac Mint Olive Ruby Silver'.split(' '),
    animals: 'Badger Crane Falcon Fox Gecko Heron Koala Lynx Otter Panda Puffin Robin Seal Tiger'.split(' '),
    join: (colour: string, animal: string) => `${colour} ${animal}`,
  },

  solo: {
    start: 'Start',
    lineup: 'Players',
    lineups: {
      alone: 'Just me',
      bot: 'Me vs computer',
      'shared-device': 'Two on this device',
    } satisfies Record<Lineup, string>,
    bot: 'Computer',
    player: (seat: Seat) => `Player ${seat}`,
  },

  invite: {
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
    waiting: 'Waiting for your partner…',
    noServer: 'Can’t reach the server, so this invite won’t work yet. Check your connection. Still trying…',
    onlyThisComputer: 'This link opens on this computer only. Connect it to a network to invite a phone.',
  },

  join: {
    title: 'Joining',
    working: 'Finding your partner…',
    inviteInstead: 'Send my own invite',
    showInvite: 'Show my invite',
    problems: {
      INVITE_SPENT: {
        title: 'This invite has already been used',
        advice: `An invite works once. ${askAgain}`,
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
      unknown: { title: 'Pairing failed', advice: `The invite did not work. ${askAgain}` },
    },
  },

  lobby: {
    title: 'Paired',
    partner: 'Partner',
    game: 'Game',
    seats: 'Take a seat to start on both phones',
    seat: (seat: Seat) => `Seat ${seat}`,
    lastMatchUnreadable: 'Your last match could not be opened. Take a seat to start a new one.',
    strangerTitle: 'Not paired with this phone',
    strangerAdvice: 'This address belongs to a pairing that this browser does not have.',
  },

  link: {
    direct: 'Direct',
    relay: 'Relayed',
    away: 'Partner away',
    'at-home': 'Partner away',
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

  absence: {
    title: (name: string) => `Waiting for ${name}`,
    wait: 'Keep waiting',
    finishAgainstBot: 'Finish against the computer',
    leave: 'Leave match',
  },

  play: {
    pause: 'Pause',
    resume: 'Resume',
    restart: 'Restart',
    restartKey: 'R restarts.',
    leave: 'Leave',
    paused: 'Paused',
    pauseCauses: {
      you: () => 'You paused the game.',
      partner: (name) => `${name} paused the game.`,
      'partner-hidden': (name) => `${name} is away from the game. Play goes on when they are back.`,
      'partner-unreachable': (name) => `Connection to ${name} lost. Reconnecting…`,
      'catching-up': (name) => `Catching up with ${name}…`,
    } satisfies Record<PauseCause, (name: string) => string>,
    wantsRestart: (name: string) => `${name} wants to restart. Pause or press R to agree.`,
    offersRestart: (name: string) => `${name} wants to restart.`,
    awaitingRestart: (name: string) => `Waiting for ${name} to agree to a restart…`,
    pad: (seat: Seat) => `Direction pad of player ${seat}`,
    headings: { 1: 'Left', 2: 'Up', 3: 'Right', 4: 'Down' } satisfies Record<Heading, string>,
    leaveTitle: 'Leave this match?',
    leaveWarning: (name: string) => `Leaving forfeits it, and ${name} wins.`,
    stay: 'Stay',
    forfeit: 'Leave and forfeit',
  },

  result: {
    youWin: 'You win!',
    wins: (name: string) => `${name} wins`,
    draw: 'A draw',
    noResult: 'Ended with no result',
    gameOver: 'Game over',
    left: (name: string) => `${name} left the match`,
    soloTally: (won: number, played: number) => (won > 0 ? `Won ${won} of ${played}` : `Round ${played}`),
    tally: (won: number, lost: number, draws: number) =>
      `Wins ${won} – ${lost}${draws > 0 ? ` · ${draws} drawn` : ''}`,
    personalBest: 'Personal best',
    rematch: 'Rematch',
    wantsRematch: (name: string) => `${name} wants a rematch`,
    awaitingRematch: (name: string) => `Waiting for ${name}…`,
    changeGame: 'Change game',
  },

  crash: {
    title: 'Something went wrong',
    advice: 'Check your connection and try again.',
    reload: 'Try again',
    unreadable: { title: 'This match can’t be shown', advice: 'Try again, or go back and start a new one.' },
    newerFormat: {
      title: 'Saved by a newer version',
      advice:
        'This version of Tandem cannot open that data, and has left it untouched. Go online and reload to update.',
    },
  },
}
