import { nonEmptyText } from '../arguments.ts'
import { ValueType } from '../constants.ts'
import { invalid } from '../errors.ts'

const children = new WeakMap<FieldNode, readonly FieldNode[]>()
const names = new WeakMap<FieldNode, string>()

/** A field of the JSON values in a store. One with children is an object, whatever its `type`. */
export class FieldNode {
  type: number = ValueType.STRING
  nullable = false
  /** As text, such as `'0'` or `'true'`. */
  default: string | undefined = undefined

  constructor(name: string) {
    names.set(this, nonEmptyText(name, 'the name of a field'))
  }

  appendChild(child: FieldNode): boolean {
    if (!(child instanceof FieldNode)) throw invalid('a child must be a FieldNode')
    children.set(this, [...childrenOf(this), child])
    return true
  }
}

export class Schema {
  root = new FieldNode('root')
  indexes: string[] = []
  /** 0 allows fields that are not declared, and 1 refuses them. */
  mode = 0
  /** How many bytes of each value come before its JSON. */
  skip = 0
}

export const childrenOf = (node: FieldNode): readonly FieldNode[] => children.get(node) ?? []

export const nameOf = (node: FieldNode): string => names.get(node) ?? ''
