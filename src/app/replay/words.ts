import { translated } from '../../i18n/language.ts'

export const words = translated(
  {
    title: 'Replay',
    back: 'Back to the history',
    position: 'Position',
    step: (tick: number, ticks: number) => `Step ${tick} of ${ticks}`,
    play: 'Play',
    pause: 'Pause',
    again: 'Play again',
    earlier: 'One step back',
    later: 'One step on',
    speed: (times: number) => `Speed ${times}×`,
    gone: { title: 'This match is no longer kept', advice: 'Only the most recent matches are.' },
    broken: {
      title: 'This match can’t be replayed',
      advice:
        'Its recording is missing, damaged or from another version. Its result is still in the history.',
    },
  },
  {
    title: '回放',
    back: '返回战绩',
    position: '进度',
    step: (tick, ticks) => `第 ${tick} 步，共 ${ticks} 步`,
    play: '播放',
    pause: '暂停',
    again: '重新播放',
    earlier: '上一步',
    later: '下一步',
    speed: (times) => `${times}× 倍速`,
    gone: { title: '这一局已不再保存', advice: '本机只保存最近的对局。' },
    broken: { title: '这一局无法回放', advice: '回放记录缺失、损坏，或来自其他版本。对局结果仍在战绩中。' },
  },
)
