import type { Heading, Seat } from '../match/game.ts'
import type { Lineup, PauseCause } from '../match/view.ts'

const askAgain = 'Ask your partner for a new one, or send your own.'

/** Every word that the app shows. A game's own words are in its kit. */
export const text = {
  appName: 'Tandem',
  home: 'Home',
  loading: 'Loading…',
  you: 'You',
  notSaving: 'Not saving on this device. Still trying…',

  welcome: {
    headline: 'Two phones. One scan.',
    pitch: 'Show a code to a friend and you are in the same game. No account, nothing to install.',
    invite: 'Play together',
    playAlone: 'Play on this device',
    continueGame: (title: string) => `Continue ${title}`,
    continueHint: 'Your match is where you left it',
    playWith: (name: string) => `Play with ${name}`,
    playWithHint: 'Already paired, no scan needed',
    otherPartners: 'Other partners',
    best: (feat: string) => `Best: ${feat}`,
    deviceName: 'Your name',
    notSaving: 'This browser is not saving your name and partners. They last until you close this page.',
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
    partnerAway: (name: string) => `Waiting for ${name} to open Tandem and choose you.`,
    lostPairing: 'Has their phone forgotten you?',
    reconnect: 'Reconnect',
    lastMatchUnreadable: 'Your last match could not be opened. Take a seat to start a new one.',
    strangerTitle: 'Not paired with this phone',
    strangerAdvice: 'This address belongs to a pairing that this browser does not have.',
  },

  link: { direct: 'Direct link', relay: 'Through the server', none: 'Not connected' },

  play: {
    pause: 'Pause',
    resume: 'Resume',
    restart: 'Restart',
    leave: 'Leave',
    paused: 'Paused',
    pauseCauses: {
      you: () => 'You paused the game.',
      partner: (name) => `${name} paused the game.`,
      'partner-hidden': (name) => `${name} is away from the game. Play goes on when they are back.`,
      'partner-unreachable': (name) => `Connection to ${name} lost. Reconnecting…`,
      'catching-up': (name) => `Catching up with ${name}…`,
    } satisfies Record<PauseCause, (name: string) => string>,
    wantsRestart: (name: string) => `${name} wants to restart. Pause to agree.`,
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
    newerFormat: {
      title: 'Saved by a newer version',
      advice:
        'This version of Tandem cannot open that data, and has left it untouched. Go online and reload to update.',
    },
  },
}
