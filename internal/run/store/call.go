package store

import (
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"rrbench/internal/model"
)

// Call is one attempt at a request, and what came of it.
type Call struct {
	Key Key       `json:"-"`
	At  time.Time `json:"-"`
	// Memory names the memory that a writer's call was for.
	Memory  string        `json:"-"`
	Model   string        `json:"model"`
	Request model.Request `json:"request"`
	Reply   model.Reply   `json:"reply"`
	// Error says why no reply came.
	Error string `json:"error,omitempty"`
	// Presumed is what a cap counts for it in US dollars, if its cost is unknown.
	Presumed float64 `json:"presumed_usd,omitempty"`
	// Reused says that another run paid for it.
	Reused bool `json:"reused,omitempty"`
}

// body is a call as stored. Long texts repeat from call to call, so they are blobs of their own.
type body struct {
	Call
	Texts  map[int]Key `json:"texts,omitempty"`
	Schema Key         `json:"schema,omitempty"`
}

const longText = 256 // bytes

func pack(c Call) (body, blobs) {
	b, texts := body{Call: c, Texts: map[int]Key{}}, blobs{}
	b.Request.Parts = slices.Clone(c.Request.Parts)
	for i, part := range b.Request.Parts {
		series := ""
		if c.Memory != "" && part.Kind == model.Memory {
			series = "request | " + c.Memory
		}
		if len(part.Text) >= longText {
			b.Texts[i], b.Request.Parts[i].Text = texts.add(series, []byte(part.Text)), ""
		}
	}
	if schema := c.Request.Schema; schema != nil {
		b.Schema, b.Request.Schema = texts.add("", schema.JSON), &model.Schema{Name: schema.Name}
	}
	return b, texts
}

// KeyOf names a request to a model, whose identity must hold every setting that is sent with it.
// If its result ever changes, every stored run pays for its calls again.
func KeyOf(identity string, req model.Request) Key {
	b, _ := pack(Call{Model: identity, Request: req})
	text, _ := json.Marshal(b) // plain data
	return Hash(text)
}

// PutCall adds one attempt.
func (w *Writer) PutCall(c Call) error {
	b, texts := pack(c)
	text, err := json.Marshal(b)
	if err != nil {
		return err
	}
	outcome, cost, usage := string(c.Reply.Outcome), c.Reply.Cost, c.Reply.Usage
	if c.Error != "" {
		outcome = "error"
	}
	billed := usage.Input != nil || usage.Output != nil
	if c.Reused || c.Error != "" && cost == nil && !billed {
		cost = new(0.0)
	}
	pictures := 0
	for _, part := range c.Request.Parts {
		if part.Picture != nil {
			pictures++
		}
	}
	return w.write(texts, settle(c), once(`INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		c.Key, c.At.UnixNano(), c.Memory, outcome, cost, pictures, usage.Input, usage.Output, int64(c.Reply.Took), texts.add("", text)))
}

// Forget keeps the replies to some requests from being replayed. They stay in the record, and in the cost.
func (w *Writer) Forget(keys ...Key) error {
	const forget = `UPDATE calls SET outcome = 'blocked' WHERE key = ? AND outcome = 'answered'`
	return w.write(nil, forEach(forget, keys, func(key Key) []any { return []any{key} }))
}

// Answer gives the reply to a request if it was ever answered, or else one that reached the output cap.
func (s *Store) Answer(key Key) (model.Reply, bool, error) {
	bodies, err := list(s, s.scanBody, selectBodies+`WHERE key = ? AND outcome IN ('answered', 'truncated') ORDER BY outcome, at LIMIT 1`, key)
	if err != nil || len(bodies) == 0 {
		return model.Reply{}, false, err
	}
	return bodies[0].Reply, true, nil
}

// Calls gives every attempt at each request in turn, oldest first, exactly as it was made.
func (s *Store) Calls(keys ...Key) ([]Call, error) {
	var calls []Call
	for _, key := range keys {
		bodies, err := list(s, s.scanBody, selectBodies+`WHERE key = ? ORDER BY at`, key)
		if err != nil {
			return nil, err
		}
		for _, b := range bodies {
			if err := s.unpack(&b); err != nil {
				return nil, err
			}
			calls = append(calls, b.Call)
		}
	}
	return calls, nil
}

// Dearest gives the attempts at the n requests that cost most.
func (s *Store) Dearest(n int) ([]Call, error) {
	keys, err := list(s, scanValue[string], `SELECT key FROM calls ORDER BY cost DESC LIMIT ?`, n)
	if err != nil {
		return nil, err
	}
	return s.Calls(slices.Compact(slices.Sorted(slices.Values(keys)))...)
}

const selectBodies = `SELECT key, at, memory, (SELECT zstd FROM blobs WHERE blobs.key = body) FROM calls `

func (s *Store) scanBody(rows *sql.Rows, b *body) error {
	var at int64
	var packed []byte
	if err := rows.Scan(&b.Key, &at, &b.Memory, &packed); err != nil {
		return err
	}
	b.At = time.Unix(0, at)
	text, err := s.decoder.DecodeAll(packed, nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, b)
}

func (s *Store) unpack(b *body) (err error) {
	for i := range b.Request.Parts {
		text, err := s.text(b.Texts[i])
		if err != nil {
			return err
		}
		b.Request.Parts[i].Text += text // one of the two is empty
	}
	if b.Schema != "" && b.Request.Schema != nil {
		var text string
		text, err = s.text(b.Schema)
		b.Request.Schema.JSON = []byte(text)
	}
	return err
}
