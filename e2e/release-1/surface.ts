// Asks the compiler which names a build of the package declares, and which of them some files use.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Node } from 'typescript/ast'
import { isIdentifier, isObjectBindingPattern, isObjectLiteralExpression } from 'typescript/ast/is'
import { API, type Checker, ModuleKind, type Symbol, SymbolFlags, type Type } from 'typescript/sync'

export interface Name {
  /** An entry, an export, then members as far as they lead: `tandem-kv GroupOptions.storage.open.log`. */
  readonly path: string
  /** Several paths may lead to one declaration. */
  readonly declaration: string
  readonly isUsed: boolean
}

interface Manifest {
  name: string
  exports: Record<string, string | { types: string }>
}

const placesOf = (symbol: Symbol): string[] =>
  symbol.declarations.map(({ path, index }) => `${path}#${index}`)

/**
 * The walk through members stops at a type that has a path of its own. `isPinned` keeps a later release's
 * exports from counting as such, since they would cut the older paths short.
 */
export function namesOf(checkout: string, users: string[], isPinned = (_path: string) => true): Name[] {
  const manifest = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8')) as Manifest
  const entries = Object.entries(manifest.exports).flatMap(([subpath, target]) =>
    typeof target === 'string'
      ? []
      : [{ name: manifest.name + subpath.slice(1), file: join(checkout, target.types) }],
  )
  const api = new API({ cwd: checkout })
  try {
    const rootFiles = [...entries.map(({ file }) => file), ...users]
    const compilerOptions = { module: ModuleKind.NodeNext, strict: true, types: ['node'] }
    const { checker, program } = api
      .createSnapshot({ createPrograms: [{ rootFiles, compilerOptions }] })
      .getProjects()[0]!
    const used = new Set(
      users.flatMap((file) => symbolsIn(checker, program.getSourceFile(file)!)).flatMap(placesOf),
    )
    const exported = entries
      .flatMap(({ name, file }) => exportsOf(checker, checker.getSymbolOfSourceFile(file)!, `${name} `))
      .filter(([path]) => isPinned(path))
    return withMembers(checker, exported).map(([path, symbol]) => ({
      path,
      declaration: placesOf(symbol).join(),
      isUsed: placesOf(symbol).some((place) => used.has(place)),
    }))
  } finally {
    api.close()
  }
}

type Found = [path: string, symbol: Symbol]

function resolved(checker: Checker, symbol: Symbol): Symbol {
  return symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
}

function exportsOf(checker: Checker, module: Symbol, prefix: string): Found[] {
  return checker.getExportsOfModule(module).flatMap((alias): Found[] => {
    const [path, symbol] = [prefix + alias.name, resolved(checker, alias)]
    const inner = symbol.flags & SymbolFlags.ValueModule ? exportsOf(checker, symbol, `${path}.`) : []
    return [[path, symbol], ...inner]
  })
}

/** Follows properties, parameters, results and type arguments, for as long as the package declares them. */
function withMembers(checker: Checker, exported: Found[]): Found[] {
  const found = [...exported]
  const roots = new Set(exported.map(([, symbol]) => symbol.id))
  const isOurs = (symbol: Symbol | undefined): boolean =>
    symbol?.declarations.some(({ path }) => !path.includes('/node_modules/')) ?? false

  function visit(type: Type, path: string, above: readonly number[]): void {
    if (above.includes(type.id)) return
    if (above.length > 0 && [type.getSymbol(), type.getAliasSymbol()].some((own) => own && roots.has(own.id)))
      return
    const descend = (inner: Type | undefined, to = path): void =>
      inner && visit(inner, to, [...above, type.id])

    if (type.isUnionType() || type.isIntersectionType())
      return type.getTypes().forEach((part) => descend(part))
    if (type.isIndexedAccessType()) return descend(checker.getBaseConstraintOfType(type))
    if (!type.isObjectType()) return
    if (type.isTypeReference()) checker.getTypeArguments(type).forEach((argument) => descend(argument))
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      if (!isOurs(type.getSymbol())) break
      signature.getParameters().forEach((parameter) => descend(checker.getTypeOfSymbol(parameter)))
      descend(signature.getReturnType())
    }
    for (const member of type.getProperties()) {
      if (!isOurs(member) || member.name.includes('#')) continue
      found.push([`${path}.${member.name}`, member])
      descend(checker.getTypeOfSymbol(member), `${path}.${member.name}`)
    }
  }

  for (const [path, symbol] of exported) {
    if (symbol.flags & SymbolFlags.Type) visit(checker.getDeclaredTypeOfSymbol(symbol), path, [])
    if (symbol.flags & (SymbolFlags.Function | SymbolFlags.Variable))
      visit(checker.getTypeOfSymbol(symbol), path, [])
  }
  return found
}

/** What a file names, with the declared properties that its object literals fill and its patterns read. */
function symbolsIn(checker: Checker, file: Node): Symbol[] {
  const symbols: (Symbol | undefined)[] = []

  function addProperties(owner: Type | undefined, names: readonly (Node | undefined)[]): void {
    for (const type of owner?.isUnionType() ? owner.getTypes() : [owner])
      for (const name of names) if (name && isIdentifier(name)) symbols.push(type?.getProperty(name.text))
  }

  function visit(node: Node): void {
    if (isIdentifier(node)) symbols.push(checker.getSymbolAtLocation(node))
    if (isObjectLiteralExpression(node))
      addProperties(
        checker.getContextualType(node),
        node.properties.map((each) => ('name' in each ? each.name : undefined)),
      )
    if (isObjectBindingPattern(node))
      addProperties(
        checker.getTypeAtLocation(node),
        node.elements.map((each) => each.propertyName ?? each.name),
      )
    node.forEachChild(visit)
  }

  visit(file)
  return symbols.flatMap((symbol) => (symbol ? [resolved(checker, symbol)] : []))
}
