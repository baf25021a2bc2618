import { STAGED_OVERHEAD } from './limits.ts'
import { SQLITE_PAGE_BYTES, type SqliteConnection } from './sqlite-connection.ts'

const VERSION = 1

/**
 * Goes before a row's `data`. When SQLite rebalances a table it moves rows and leaves their old bytes in place, where
 * `secure_delete` never finds them. Only a row's first page moves, so what follows a page of zeros has no copies.
 */
export const PADDING = `zeroblob(${SQLITE_PAGE_BYTES})`

/** Triggers keep the sums, so that no way of deleting a box or a blob can leave them wrong. */
const SCHEMA = `
  CREATE TABLE totals (boxes INTEGER NOT NULL, bytes INTEGER NOT NULL, stagedBytes INTEGER NOT NULL);
  INSERT INTO totals VALUES (0, 0, 0);

  CREATE TABLE boxes (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    used INTEGER NOT NULL,
    expires INTEGER NOT NULL
  );
  CREATE INDEX boxes_by_expiry ON boxes (expires);

  CREATE TABLE notices (box INTEGER PRIMARY KEY REFERENCES boxes ON DELETE CASCADE, data BLOB NOT NULL);

  CREATE TABLE logs (
    id INTEGER PRIMARY KEY,
    box INTEGER NOT NULL REFERENCES boxes ON DELETE CASCADE,
    name TEXT NOT NULL,
    first TEXT NOT NULL,
    head TEXT NOT NULL,
    records INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    UNIQUE (box, name)
  );

  -- A blob is staged while it has no log, and only then does it expire.
  CREATE TABLE blobs (
    id INTEGER PRIMARY KEY,
    box INTEGER NOT NULL REFERENCES boxes ON DELETE CASCADE,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    held INTEGER NOT NULL,
    log INTEGER,
    expires INTEGER,
    UNIQUE (box, name)
  );
  CREATE INDEX blobs_by_log ON blobs (box, log);
  CREATE INDEX blobs_by_expiry ON blobs (expires) WHERE expires IS NOT NULL;

  CREATE TABLE chunks (
    blob INTEGER NOT NULL REFERENCES blobs ON DELETE CASCADE,
    start INTEGER NOT NULL,
    padding BLOB NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (blob, start)
  );

  CREATE TABLE records (
    log INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    id TEXT NOT NULL,
    blob INTEGER,
    padding BLOB NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (log, position),
    UNIQUE (log, id)
  );

  CREATE TRIGGER box_added AFTER INSERT ON boxes BEGIN
    UPDATE totals SET boxes = boxes + 1, bytes = bytes + new.used;
  END;
  CREATE TRIGGER box_resized AFTER UPDATE OF used ON boxes BEGIN
    UPDATE totals SET bytes = bytes + new.used - old.used;
  END;
  CREATE TRIGGER box_deleted AFTER DELETE ON boxes BEGIN
    UPDATE totals SET boxes = boxes - 1, bytes = bytes - old.used;
  END;
  CREATE TRIGGER blob_added AFTER INSERT ON blobs BEGIN
    UPDATE totals SET stagedBytes = stagedBytes + new.held + ${STAGED_OVERHEAD};
  END;
  CREATE TRIGGER blob_changed AFTER UPDATE ON blobs WHEN old.log IS NULL BEGIN
    UPDATE totals SET stagedBytes = stagedBytes - old.held + iif(new.log IS NULL, new.held, -${STAGED_OVERHEAD});
  END;
  CREATE TRIGGER blob_deleted AFTER DELETE ON blobs WHEN old.log IS NULL BEGIN
    UPDATE totals SET stagedBytes = stagedBytes - old.held - ${STAGED_OVERHEAD};
  END;

  PRAGMA user_version = ${VERSION};`

/** Makes the tables in a new file, and refuses a file of another version. */
export function prepareSchema(sql: SqliteConnection): Promise<void> {
  return sql.write(async () => {
    const version = (await sql.get<{ user_version: number }>('PRAGMA user_version'))?.user_version
    if (version === 0) await sql.exec(SCHEMA)
    else if (version !== VERSION) throw new Error('it was written by a newer version of Tandem')
  })
}
