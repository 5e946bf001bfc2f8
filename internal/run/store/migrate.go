package store

// upgrades holds what brings a file of each earlier format to this one. A writer runs it in its
// first transaction, so a run that is only read, or whose resuming is refused, stays as it was.
//
// Format 1 had no deltas and no chapters: each window held the whole text, which is a chapter from frame 0.
// It had no budget, and did not count the tokens of memory or the calls in flight.
var upgrades = map[int]string{
	0: schema,
	1: `ALTER TABLE windows ADD COLUMN chapter INTEGER NOT NULL DEFAULT 0;
		ALTER TABLE rows ADD COLUMN memory_tokens INTEGER;
		ALTER TABLE rows ADD COLUMN cut_tokens INTEGER NOT NULL DEFAULT 0;` + pendingTable,
}

// table gives a table's rowid and its columns in this format, to select from. It asks for the file's
// format each time, because a writer may have upgraded it.
func (s *Store) table(name string) (string, error) {
	version, err := one(s, scanValue[int], `PRAGMA user_version`)
	if version == 1 && name == "pending" {
		return `(SELECT 0 AS rowid, '' AS key, 0 AS at, 0 AS presumed WHERE false)`, err
	}
	columns := "*"
	if version == 1 {
		columns += map[string]string{"windows": ", 0 AS chapter", "rows": ", NULL AS memory_tokens, 0 AS cut_tokens"}[name]
	}
	return `(SELECT rowid AS rowid, ` + columns + ` FROM ` + name + `)`, err
}
