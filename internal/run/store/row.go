package store

import (
	"database/sql"
	"strings"

	"rrbench/internal/data/task"
)

// NotRun is the error of a row whose cell is planned and has not been tried.
const NotRun = "not run yet"

// scored is task.Status.Scored in SQL.
const (
	scoredStatuses = `('ok', 'unparsed')`
	scored         = `status IN ` + scoredStatuses
)

// Cell names one row.
type Cell struct {
	Query, Method, Setup string
	Repeat               int
}

// Row is what became of a cell.
type Row struct {
	Cell
	// Status is as of the run. Whether a reply parses is decided again whenever it is graded.
	Status task.Status
	Error  string
	// Reply is what gets graded: the model's last raw text, or a track's record of how the cell ended.
	Reply string
	// Memory names the memory that it drew on, or is empty.
	Memory string
	// Calls are the reader's requests, in order.
	Calls []Key
	// MemoryTokens counts the memory that the reader was given, as a budget does. It is nil if nobody counted.
	MemoryTokens *int
	// CutTokens counts what the harness took off to make it fit.
	CutTokens int
}

// PutRow replaces a cell's row. The trace is a track's own record, read back only on demand.
func (w *Writer) PutRow(r Row, trace []byte) error {
	texts := blobs{}
	return w.write(texts, once(`UPDATE rows SET status = ?, error = ?, reply = ?, memory = ?, calls = ?, trace = ?, memory_tokens = ?, cut_tokens = ?
		WHERE query = ? AND method = ? AND setup = ? AND repeat = ?`,
		string(r.Status), r.Error, r.Reply, r.Memory, strings.Join(r.Calls, " "), texts.add("", trace), r.MemoryTokens, r.CutTokens,
		r.Query, r.Method, r.Setup, r.Repeat))
}

// EachRow visits every row, in the order planned. A visit must not use the store.
func (s *Store) EachRow(visit func(Row)) error { return s.eachRow(visit, "") }

// Rows gives them all at once.
func (s *Store) Rows() ([]Row, error) { return s.rows("") }

// Scored tells which cells have a scored row.
func (s *Store) Scored() (map[Cell]bool, error) {
	done := map[Cell]bool{}
	return done, s.EachRow(func(r Row) {
		if r.Status.Scored() {
			done[r.Cell] = true
		}
	})
}

// RowsOf gives the rows of one query.
func (s *Store) RowsOf(query string) ([]Row, error) { return s.rows(`WHERE query = ?`, query) }

func (s *Store) rows(where string, args ...any) (all []Row, err error) {
	err = s.eachRow(func(r Row) { all = append(all, r) }, where, args...)
	return all, err
}

func (s *Store) eachRow(visit func(Row), where string, args ...any) error {
	table, err := s.table("rows")
	if err != nil {
		return err
	}
	repeated := names{}
	return each(s, scanRow, func(r Row) {
		for _, text := range []*string{&r.Query, &r.Method, &r.Setup, (*string)(&r.Status), &r.Error, &r.Memory} {
			*text = repeated.share(*text)
		}
		visit(r)
	}, `SELECT query, method, setup, repeat, status, error, reply, memory, calls, memory_tokens, cut_tokens
		FROM `+table+` `+where+` ORDER BY rowid`, args...)
}

func scanRow(rows *sql.Rows, r *Row) error {
	var status, calls string
	err := rows.Scan(&r.Query, &r.Method, &r.Setup, &r.Repeat, &status, &r.Error, &r.Reply, &r.Memory, &calls, &r.MemoryTokens, &r.CutTokens)
	r.Status, r.Calls = task.Status(status), strings.Fields(calls)
	return err
}

// Trace gives the trace stored with a cell's row, or nil.
func (s *Store) Trace(c Cell) ([]byte, error) {
	key, err := one(s, scanValue[string], `SELECT trace FROM rows WHERE query = ? AND method = ? AND setup = ? AND repeat = ?`,
		c.Query, c.Method, c.Setup, c.Repeat)
	if err != nil || key == "" {
		return nil, err
	}
	trace, err := s.text(key)
	return []byte(trace), err
}

// Progress is how far a run has come. It is comparable, and changes whenever the run does.
type Progress struct {
	Rows, Done, NotRun int
	Calls              int
	// Spent is in US dollars, and leaves out the Unpriced calls.
	Spent    float64
	Unpriced int
}

// Progress counts rows and calls.
func (s *Store) Progress() (Progress, error) {
	if err := s.follow(true); err != nil {
		return Progress{}, err
	}
	return one(s, func(rows *sql.Rows, p *Progress) error {
		return rows.Scan(&p.Rows, &p.Done, &p.NotRun, &p.Calls, &p.Spent, &p.Unpriced)
	}, `SELECT * FROM
		(SELECT count(*), count(*) FILTER (WHERE `+scored+`), count(*) FILTER (WHERE error = ?) FROM rows),
		(SELECT count(*), total(cost), count(*) - count(cost) FROM calls)`, NotRun)
}
