import { locale, spaced, translated } from '../../i18n/language.ts'

const count = (number: number): string => number.toLocaleString(locale)

export const words = translated(
  {
    search: 'Search',
    add: 'Add a note',
    empty: 'No notes yet. Share a shopping list, an address or a link. Everyone here can edit it.',
    noHits: 'Nothing matches your search.',
    edit: (name: string) => `Edit ${name}`,
    delete: (name: string) => `Delete ${name}`,
    editedBy: (name: string) => `edited by ${name}`,
    editedByYou: 'edited by you',
    disagrees: 'Edited apart, so both versions are kept. Edit to join them.',

    title: 'Title',
    text: 'Text or link',
    item: (place: number) => `Item ${place}`,
    removeItem: (place: number) => `Remove item ${place}`,
    addChecklist: 'Add a checklist',
    addItem: 'Add an item',
    addThis: 'Add',
    tooLong: (excess: number, limit: number) =>
      `The marked field can have ${count(limit)} characters. Shorten it by ${count(excess)}.`,
    save: 'Save',
    cancel: 'Cancel',

    bin: {
      deleted: (name: string) => `Deleted “${name}”`,
      undo: 'Undo',
      dismiss: 'Dismiss',
      title: (notes: number) => `Recently deleted (${notes})`,
      about: (days: number) => `Anyone here can bring these back for ${days} days.`,
      deletedBy: (name: string) => `Deleted by ${name}`,
      deletedByYou: 'Deleted by you',
      restore: 'Bring back',
      erase: 'Erase for good',
    },

    inspector: {
      title: 'Inspector',
      search: 'Search keys and values',
      stores: 'Stores',
      columns: { key: 'Key', value: 'Value', written: 'Written' },
      bytes: (length: number) => `${length} ${length === 1 ? 'byte' : 'bytes'}`,
      more: (hidden: number) => `Show more (${hidden} left)`,
    },
  },
  {
    search: '搜索',
    add: '添加笔记',
    empty: '还没有笔记。可以共享购物清单、地址或链接，这里的每个人都能编辑。',
    noHits: '没有找到相关内容。',
    edit: (name) => `编辑“${name}”`,
    delete: (name) => `删除“${name}”`,
    editedBy: (name) => spaced`${name}编辑过`,
    editedByYou: '你编辑过',
    disagrees: '两边各自改过，两个版本都已保留。编辑一下即可合并。',

    title: '标题',
    text: '文字或链接',
    item: (place) => `第 ${place} 项`,
    removeItem: (place) => `移除第 ${place} 项`,
    addChecklist: '添加清单',
    addItem: '添加一项',
    addThis: '添加',
    tooLong: (excess, limit) => `标出的一栏最多 ${count(limit)} 个字符，请删去 ${count(excess)} 个。`,
    save: '保存',
    cancel: '取消',

    bin: {
      deleted: (name) => `已删除“${name}”`,
      undo: '撤销',
      dismiss: '知道了',
      title: (notes) => `最近删除（${notes}）`,
      about: (days) => `${days} 天内，这里的每个人都能找回这些笔记。`,
      deletedBy: (name) => spaced`由${name}删除`,
      deletedByYou: '由你删除',
      restore: '找回',
      erase: '彻底删除',
    },

    inspector: {
      title: '数据查看器',
      search: '搜索键和值',
      stores: '数据表',
      columns: { key: '键', value: '值', written: '写入' },
      bytes: (length) => `${length} 字节`,
      more: (hidden) => `显示更多（还有 ${hidden} 条）`,
    },
  },
)
