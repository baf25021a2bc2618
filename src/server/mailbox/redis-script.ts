import { MAX_LOGS, PAGE_BYTES, PAGE_RECORDS } from '../../net/mailbox/protocol.ts'
import { BOX_OVERHEAD, RECORD_OVERHEAD, STAGED_OVERHEAD } from './limits.ts'
import { SWEEP_BATCH } from './storage.ts'

/**
 * Every operation of `MailboxStorage`, as one Lua script, which Redis runs atomically. It takes a call as JSON, and bytes.
 *
 * | Key, after `tandem:mailbox:` | Type       | Holds                                                                         |
 * |------------------------------|------------|-------------------------------------------------------------------------------|
 * | `totals`                     | hash       | `bytes`, `staged`                                                             |
 * | `boxes`, `staged`            | sorted set | each `BOX`, and each staged `BOX:BLOB`, by when it expires                    |
 * | `BOX`                        | hash       | `used`, `reserved`, `notice`                                                  |
 * | `BOX:logs`, `BOX:blobs`      | hash       | for each name, a `LogState`, or a blob's `size` and `log`, as JSON            |
 * | `BOX:log:LOG`                | hash       | at position `N`, a record's data; `hN`, its id and blob; `iID`, its position  |
 * | `BOX:attached:LOG`           | set        | the names of the log's blobs                                                  |
 * | `BOX:blob:BLOB`              | string     | the bytes so far                                                              |
 *
 * Redis does not roll back, so each operation makes all its checks before its first change.
 */
export const MAILBOX_SCRIPT = `
local PREFIX = 'tandem:mailbox:'
local TOTALS, BOXES, STAGED = PREFIX .. 'totals', PREFIX .. 'boxes', PREFIX .. 'staged'
local call, data = cjson.decode(ARGV[1]), ARGV[2]
local box, limits, deadlines = call.box, call.limits, call.deadlines

local function key(...) return PREFIX .. table.concat({ box, ... }, ':') end
local function number(hash, field) return tonumber(redis.call('HGET', hash, field) or 0) end
local function add(hash, field, amount)
  -- Lua has a negative zero, which Redis does not take for an integer.
  if amount ~= 0 then redis.call('HINCRBY', hash, field, amount) end
end
local function lookUp(kind, name)
  local json = redis.call('HGET', key(kind), name)
  return json and cjson.decode(json) or nil
end
local function held(blob) return redis.call('STRLEN', key('blob', blob)) end
local function position(log, id) return number(key('log', log), 'i' .. id) end
local function cost(log) return log and log.bytes + log.records * ${RECORD_OVERHEAD} or 0 end
local function isFrozen() return redis.call('HEXISTS', key(), 'notice') == 1 end
local function use(bytes)
  add(key(), 'used', bytes)
  add(TOTALS, 'bytes', bytes)
end
local function unstage(name, blob)
  redis.call('ZREM', STAGED, box .. ':' .. name)
  add(key(), 'reserved', -blob.size - ${STAGED_OVERHEAD})
  add(TOTALS, 'staged', -held(name) - ${STAGED_OVERHEAD})
end
local function deleteBlob(name)
  local blob = lookUp('blobs', name)
  if blob and not blob.log then unstage(name, blob) end
  redis.call('UNLINK', key('blob', name))
  redis.call('HDEL', key('blobs'), name)
end

local expires = box and tonumber(redis.call('ZSCORE', BOXES, box))
local operations = {}

function operations.create()
  if expires then return 'created' end
  if number(TOTALS, 'bytes') + ${BOX_OVERHEAD} > limits.totalBytes then return 'full' end
  redis.call('ZADD', BOXES, deadlines.renewed, box)
  use(${BOX_OVERHEAD})
  return 'created'
end

function operations.list()
  return { redis.call('HGET', key(), 'notice'), redis.call('HGETALL', key('logs')) }
end

function operations.read()
  local log = lookUp('logs', call.log)
  if not log then return { false, 0, {} } end
  local start = call.after and position(call.log, call.after) or 0
  local records, bytes = {}, 0
  for at = start + 1, math.min(log.records, start + ${PAGE_RECORDS}) do
    local record = redis.call('HMGET', key('log', call.log), 'h' .. at, at)
    table.insert(records, record)
    bytes = bytes + #record[2]
    if bytes >= ${PAGE_BYTES} then break end
  end
  return { cjson.encode(log), start, records }
end

function operations.write()
  if not expires then return call.after and 'conflict' or call.blob and 'missing' or 'no-box' end
  if isFrozen() then return 'frozen' end
  local old = lookUp('logs', call.log)
  if (old and old.head) ~= call.after then return 'conflict' end
  local kept = not call.replaces and old or { first = call.id, records = 0, bytes = 0 }
  if kept == old and position(call.log, call.id) > 0 then return 'conflict' end

  local blob = call.blob and lookUp('blobs', call.blob)
  local isFree = blob and (not blob.log or (call.replaces and blob.log == call.log))
  if call.blob and not (isFree and held(call.blob) == blob.size) then return 'missing' end

  local bytes = kept.bytes + #data + (blob and blob.size or 0)
  local log = { first = kept.first, head = call.id, records = kept.records + 1, bytes = bytes }
  local growth = cost(log) - cost(old)
  if growth > 0 then
    if number(key(), 'used') - ${BOX_OVERHEAD} + growth > limits.groupBytes then return 'full' end
    if number(TOTALS, 'bytes') + growth > limits.totalBytes then return 'full' end
    if not old and redis.call('HLEN', key('logs')) >= ${MAX_LOGS} then return 'full' end
  end

  -- Out of memory, Redis refuses a script only at its first change, and never a delete. So growth starts by adding.
  if growth > 0 then use(growth) end
  if call.replaces then
    for _, name in ipairs(redis.call('SMEMBERS', key('attached', call.log))) do
      if name ~= call.blob then deleteBlob(name) end
    end
    redis.call('UNLINK', key('log', call.log), key('attached', call.log))
  end
  if growth < 0 then use(growth) end
  if blob then
    if not blob.log then unstage(call.blob, blob) end
    redis.call('HSET', key('blobs'), call.blob, cjson.encode({ size = blob.size, log = call.log }))
    redis.call('SADD', key('attached', call.log), call.blob)
  end
  local header = blob and table.concat({ call.id, call.blob, blob.size }, ' ') or call.id
  redis.call('HSET', key('log', call.log), log.records, data, 'h' .. log.records, header, 'i' .. call.id, log.records)
  redis.call('HSET', key('logs'), call.log, cjson.encode(log))
  return { cjson.encode(log) }
end

function operations.readBlob()
  if not lookUp('blobs', call.blob) then return 'missing' end
  if call.length == 0 or call.offset >= held(call.blob) then return { '' } end
  return { redis.call('GETRANGE', key('blob', call.blob), call.offset, call.offset + call.length - 1) }
end

function operations.writePart()
  if not expires then return call.offset == 0 and #data > 0 and 'no-box' or { 0 } end
  if isFrozen() then return 'frozen' end
  local blob = lookUp('blobs', call.blob)
  if blob and blob.size ~= call.size then return 'conflict' end
  if call.offset ~= held(call.blob) or #data == 0 then return { held(call.blob) } end

  if not blob and number(key(), 'reserved') + call.size > limits.groupStagedBytes then return 'full' end
  local growth = #data + (blob and 0 or ${STAGED_OVERHEAD})
  if number(TOTALS, 'staged') + growth > limits.totalStagedBytes then return 'full' end

  add(TOTALS, 'staged', growth)
  if not blob then
    add(key(), 'reserved', call.size + ${STAGED_OVERHEAD})
    redis.call('HSET', key('blobs'), call.blob, cjson.encode({ size = call.size }))
  end
  redis.call('ZADD', STAGED, deadlines.staged, box .. ':' .. call.blob)
  return { redis.call('APPEND', key('blob', call.blob), data) }
end

function operations.freeze()
  if not expires then return call.after and 'conflict' or 'no-box' end
  if isFrozen() then return { redis.call('HGET', key(), 'notice') } end
  local log = call.log and lookUp('logs', call.log)
  if (log and log.head) ~= call.after then return 'conflict' end
  redis.call('HSET', key(), 'notice', data)
  use(#data)
  expires = math.max(expires, deadlines.frozen)
  redis.call('ZADD', BOXES, expires, box)
  return { data }
end

function operations.expire()
  local blobs = redis.call('ZRANGEBYSCORE', STAGED, '-inf', call.now, 'LIMIT', 0, ${SWEEP_BATCH})
  for _, member in ipairs(blobs) do
    local name
    box, name = string.match(member, '(.*):(.*)')
    redis.call('ZREM', STAGED, member)
    deleteBlob(name)
  end
  local boxes = redis.call('ZRANGEBYSCORE', BOXES, '-inf', call.now, 'LIMIT', 0, ${SWEEP_BATCH})
  for _, member in ipairs(boxes) do
    box = member
    redis.call('ZREM', BOXES, box)
    for _, name in ipairs(redis.call('HKEYS', key('blobs'))) do deleteBlob(name) end
    for _, name in ipairs(redis.call('HKEYS', key('logs'))) do
      redis.call('UNLINK', key('log', name), key('attached', name))
    end
    add(TOTALS, 'bytes', -number(key(), 'used'))
    redis.call('UNLINK', key(), key('logs'))
  end
  return { #boxes, #blobs }
end

function operations.usage()
  return { redis.call('ZCARD', BOXES), number(TOTALS, 'bytes'), number(TOTALS, 'staged') }
end

local result = operations[call.operation]()
-- Last, and allowed to fail, so that a Redis that is out of memory can still be read.
if expires and expires < deadlines.unused then redis.pcall('ZADD', BOXES, deadlines.renewed, box) end
return result
`
