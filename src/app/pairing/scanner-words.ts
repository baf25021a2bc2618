export const scannerWords = {
  picture: 'Camera picture',
  problems: {
    missing: 'This page has no camera to use here.',
    denied: 'The camera is not allowed. You can allow it in the browser’s settings for this site.',
    busy: 'The camera could not start. Another app may be using it.',
    unanswered: 'The camera has not started. Allow it if the browser asks.',
    blank: 'The camera shows no picture.',
    'no-decoder': 'The code reader could not be loaded.',
  },
}
