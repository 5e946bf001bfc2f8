package runner

import (
	"errors"
	"fmt"
	"time"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/store"
)

// Elsewhere is the replies of one model and method that another program asked.
type Elsewhere struct {
	Model, Method string
	Data          *dataset.Dataset
	Queries       []*task.Query
	// Replies to one query are its repeats.
	Replies []task.Reply
}

// Store makes a new run of the replies. In a family that has any, a query with none gets an unscored
// row, so that leaving answers out does not pay. What the replies cost is unknown.
func (e Elsewhere) Store(out string, p Program) (err error) {
	if store.IsRun(out) {
		return fmt.Errorf("%s already holds a run; give a new --out", out)
	}
	m, err := e.manifest(p)
	if err != nil {
		return err
	}
	rows, cells := e.rows()
	w, err := store.Create(out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if err := w.Plan(m, e.Queries, cells); err != nil {
		return err
	}
	for _, row := range rows {
		call := store.Call{Key: row.Calls[0], At: time.Now(), Model: e.Model, Reply: model.Reply{Text: row.Reply, Outcome: model.Answered}}
		if err := errors.Join(w.PutCall(call), w.PutRow(row, nil)); err != nil {
			return err
		}
	}
	return nil
}

func (e Elsewhere) rows() (rows []store.Row, cells []store.Cell) {
	repeats, answered := map[string]int{}, map[string]bool{}
	for _, r := range e.Replies {
		cell := store.Cell{Query: r.Query.ID, Method: e.Method, Setup: e.Model, Repeat: repeats[r.Query.ID]}
		repeats[r.Query.ID]++
		answered[r.Query.Family] = true
		rows = append(rows, store.Row{Cell: cell, Status: task.OK, Reply: r.Text, Calls: []store.Key{store.Hash(fmt.Append(nil, cell))}})
		cells = append(cells, cell)
	}
	for _, q := range e.Queries {
		if answered[q.Family] && repeats[q.ID] == 0 {
			cells = append(cells, store.Cell{Query: q.ID, Method: e.Method, Setup: e.Model})
		}
	}
	return rows, cells
}

func (e Elsewhere) manifest(p Program) (store.Manifest, error) {
	m, err := describeData(e.Data, e.Queries)
	if err != nil {
		return m, err
	}
	for context := range m.Houses {
		recording, err := e.Data.Recording(context)
		if err != nil {
			return m, err
		}
		m.Lengths[context] = length(recording.Journal())
	}
	const unknown = "unknown"
	m.Track, m.Program, m.Methods = RecallName, p.Version, []store.Method{{Name: e.Method}}
	m.Setups = []store.Setup{{Name: e.Model, Model: e.Model, Writer: e.Model, Input: unknown}}
	// No `rrbench run` fits these pins, so none can add its rows to these.
	m.Pins["model"], m.Pins["input"], m.Pins["budget"] = e.Model, unknown, unknown
	return m, nil
}
