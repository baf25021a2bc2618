/** What a program's schema says of the values that it writes and reads. e2e/package/types has the cases. */

export type Key<Schema> = keyof Schema & string

type NoKeys<Subject> = [Subject] extends [never] ? never : never

/**
 * `Plain` in generic code, and `never` once `Subject` is known. Nothing can be assigned to an unresolved conditional type,
 * so without this beside one, a program's generic helpers and its own implementations of a store would not compile.
 */
type WhileGeneric<Subject, Plain> = { [_ in NoKeys<Subject>]: Plain }[NoKeys<Subject>]

// oxlint-disable-next-line typescript/ban-ts-comment -- only a comment of this form reaches the declarations
/** @ts-ignore TypeScript before 5.7 has no such type argument */
type AnyBytes = Uint8Array<any> // oxlint-disable-line typescript/no-explicit-any

/**
 * `Blob` asks for a `Uint8Array<ArrayBuffer>`, but a program may keep any `Uint8Array` where it keeps one that it has
 * read. Only `any` allows both. The first branch is for TypeScript before 5.7.
 */
type Bytes = Uint8Array extends ReturnType<Uint8Array['slice']> ? Uint8Array : AnyBytes

/** Bytes are read as a copy, which is never in shared memory. */
type Copied<T> = T extends Uint8Array ? (Bytes extends T ? Extract<Bytes, T> : T & Bytes) : T

/** The key's value as it is read. */
export type Stored<Schema, K extends keyof Schema> =
  Copied<Schema[K]> | WhileGeneric<K | Schema[K], Schema[K]>

/** Other instances are refused for their methods. These are named so that the compiler's message is short. */
type NotJson =
  Date | RegExp | ReadonlyMap<unknown, unknown> | ReadonlySet<unknown> | Function | bigint | symbol

/** A member of a `unique symbol` type is a brand, which no value really has. */
type Brand<T> = T extends symbol ? (symbol extends T ? never : T) : never

/** `T` with `never` for whatever JSON cannot hold. A test against `Json` would refuse every interface. */
type JsonOnly<T> = T extends string | number | boolean | null | undefined
  ? T
  : T extends NotJson
    ? never
    : T extends readonly (infer Item)[]
      ? T & readonly Nested<Item>[] // Not mapped, which would never end for a tuple that holds itself.
      : T & { [Name in keyof T]: Name extends symbol ? unknown : Nested<T[Name]> | Brand<T[Name]> }

/** Bytes cannot be nested, but a member that takes any `Value` may well hold JSON. */
type Nested<T> = (Uint8Array | string | null extends T ? T : JsonOnly<T>) | WhileGeneric<T, T>

/** A sound type stays as it was declared, and so do the compiler's messages about it. */
type Writable<T> = unknown extends T ? T : T extends Uint8Array | JsonOnly<T> ? T : JsonOnly<T>

/** What may be written to the key. */
export type Storable<Schema, K extends keyof Schema> =
  Writable<Schema[K]> | WhileGeneric<K | Schema[K], Schema[K]>

/** Whether it stands for many texts, as `string` and `item/${string}` do. */
type IsPattern<Text extends string> = {} extends Record<Text, 0> ? true : false

/** Whether a text that fits `Text` can start with `Prefix`. From the first placeholder on, it assumes so. */
type CanStart<Text extends string, Prefix> = Prefix extends `${infer First}${infer Rest}`
  ? Text extends `${infer Head}${infer Tail}`
    ? true extends IsPattern<Head> | IsPattern<First>
      ? true
      : First extends Head
        ? CanStart<Tail, Rest>
        : false
    : IsPattern<Text>
  : true

type Under<Keys, Prefix> = Keys extends string ? (true extends CanStart<Keys, Prefix> ? Keys : never) : never

type KeysUnder<Schema, Prefix> = string extends Prefix ? Key<Schema> : Under<Key<Schema>, Prefix>

/** A key of the schema that can start with `Prefix`, and its value. */
export type Entry<Schema, Prefix extends string = string> = [
  KeysUnder<Schema, Prefix>,
  // The prefix is `any` while a program's own implementation is compared with the overloads of `entries`.
  unknown extends Prefix ? Schema[Key<Schema>] : Stored<Schema, KeysUnder<Schema, Prefix>>,
]
