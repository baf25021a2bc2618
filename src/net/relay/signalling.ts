import * as v from 'valibot'

// The signalling protocol of y-webrtc, so that its stock servers and clients work with ours.

const MAX_TOPIC_LENGTH = 256

/** A close frame's reason, which clients tell from the others by its text. Servers of release 1 send it too. */
export const TOO_MANY_CODES = 'Too many codes tried from this address'

const Topic = v.pipe(v.string(), v.minLength(1), v.maxLength(MAX_TOPIC_LENGTH))
const Topics = v.optional(v.array(Topic), [])

/** A server passes the whole message to every subscriber of the topic, the sender included. */
const Publish = v.looseObject({ type: v.literal('publish'), topic: Topic, data: v.optional(v.unknown()) })

export const ClientMessage = v.variant('type', [
  Publish,
  v.object({ type: v.literal('subscribe'), topics: Topics }),
  v.object({ type: v.literal('unsubscribe'), topics: Topics }),
  v.object({ type: v.literal('ping') }),
])
export type ClientMessage = v.InferOutput<typeof ClientMessage>

export const ServerMessage = v.variant('type', [Publish, v.object({ type: v.literal('pong') })])
export type ServerMessage = v.InferOutput<typeof ServerMessage>
