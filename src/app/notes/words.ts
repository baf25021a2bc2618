import { translated } from '../../i18n/language.ts'

const STORE_TITLES_ZH: Readonly<Record<string, string>> = {
  notes: '笔记',
  chat: '聊天',
  reactions: '表情',
  distributed_db: '对局',
  match_attachments: '对局附件',
}

export const words = translated(
  {
    search: 'Search',
    add: 'Add a note',
    name: 'Name',
    value: 'Text or link',
    save: 'Save',
    cancel: 'Cancel',
    edit: (name: string) => `Edit ${name}`,
    delete: (name: string) => `Delete ${name}`,
    nameTaken: 'You already have a note of that name.',
    store: (name: string) => name,
    columns: { key: 'Key', value: 'Value', written: 'Writer and time' },
    empty: 'Nothing is shared yet. Add a note or start a match.',
    noHits: 'Nothing matches your search.',
    bytes: (length: number) => `${length} ${length === 1 ? 'byte' : 'bytes'}`,
    more: (hidden: number) => `Show more (${hidden} left)`,
  },
  {
    search: '搜索',
    add: '添加笔记',
    name: '标题',
    value: '文字或链接',
    save: '保存',
    cancel: '取消',
    edit: (name) => `编辑“${name}”`,
    delete: (name) => `删除“${name}”`,
    nameTaken: '你已经有同名的笔记了。',
    store: (name) => STORE_TITLES_ZH[name] ?? name,
    columns: { key: '键', value: '值', written: '写入者和时间' },
    empty: '还没有共享内容。添加一条笔记，或开始一局游戏吧。',
    noHits: '没有找到相关内容。',
    bytes: (length) => `${length} 字节`,
    more: (hidden) => `显示更多（还有 ${hidden} 条）`,
  },
)
