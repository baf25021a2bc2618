/** The app's addresses. They live in the URL's fragment, which no server sees. */
export const paths = {
  home: '/',
  soloMatch: '/solo',
  soloOptions: (gameId: string): string => `/solo/${gameId}`,
  invite: '/invite',
  enter: '/enter',
  quick: '/quick',
  offline: '/offline',
  settings: '/settings',
  history: '/history',
  replay: (matchId: string): string => `/replay/${encodeURIComponent(matchId)}`,
  reconnect: (partnerId: string): string => `/reconnect/${partnerId}`,
  join: (token: string): string => `/join/${token}`,
  partner: (partnerId: string): string => `/with/${partnerId}`,
}
