import { translated } from '../../i18n/language.ts'

export const words = translated(
  {
    title: 'Settings',
    language: 'Language',
    browserLanguage: 'Automatic',
    languageNotStored: 'This browser is not saving settings, so the language could not be changed.',
    theme: 'Theme',
    themes: { system: 'Automatic', light: 'Light', dark: 'Dark' },
    sound: 'Sound',
    vibration: 'Vibration',
    motion: 'For less movement on the screen, turn on “Reduce motion” in your device’s settings.',
    restore: 'Restore a backup',
  },
  {
    title: '设置',
    language: '语言',
    browserLanguage: '跟随浏览器',
    languageNotStored: '此浏览器无法保存设置，因此未能切换语言。',
    theme: '主题',
    themes: { system: '跟随系统', light: '浅色', dark: '深色' },
    sound: '声音',
    vibration: '振动',
    motion: '想减少画面动效，请在设备的设置中开启“减弱动态效果”。',
    restore: '恢复备份',
  },
)
