import { translated } from '../../i18n/language.ts'

const english = {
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

const chinese: typeof english = {
  picture: '相机画面',
  problems: {
    missing: '此页面没有可用的相机。',
    denied: '没有相机权限。可以在浏览器的网站设置里开启。',
    busy: '相机无法启动，可能正被其他应用占用。',
    unanswered: '相机还没启动。如果浏览器询问，请选择允许。',
    blank: '相机没有画面。',
    'no-decoder': '扫码功能加载失败。',
  },
}

export const scannerWords = translated(english, chinese)
