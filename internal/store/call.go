package store

import (
	"database/sql"
	"encoding/json"
	"math"
	"slices"
	"time"

	"rrbench/internal/model"
)

// Call is one request and what came of it.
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
		if len(part.Text) >= longText {
			b.Texts[i], b.Request.Parts[i].Text = texts.add([]byte(part.Text)), ""
		}
	}
	if schema := c.Request.Schema; schema != nil {
		b.Schema, b.Request.Schema = texts.add(schema.JSON), &model.Schema{Name: schema.Name}
	}
	return b, texts
}

// KeyOf names a request to a model, whose identity must hold every setting that is sent with it.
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
	if billed := usage.Input != nil || usage.Output != nil; c.Reused || c.Error != "" && cost == nil && !billed {
		cost = new(0.0)
	}
	pictures := 0
	for _, part := range c.Request.Parts {
		if part.Picture != nil {
			pictures++
		}
	}
	return w.write(texts, once(`INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		c.Key, c.At.UnixNano(), c.Memory, outcome, cost, pictures, usage.Input, usage.Output, int64(c.Reply.Took), texts.add(text)))
}

// Answer gives the reply to a request, if it was ever answered.
func (s *Store) Answer(key Key) (model.Reply, bool, error) {
	bodies, err := s.bodies(`WHERE key = ? AND outcome = 'answered' ORDER BY at LIMIT 1`, key)
	if err != nil || len(bodies) == 0 {
		return model.Reply{}, false, err
	}
	return bodies[0].Reply, true, nil
}

// Calls gives every attempt at each request in turn, oldest first, exactly as it was made.
func (s *Store) Calls(keys ...Key) ([]Call, error) {
	var calls []Call
	for _, key := range keys {
		bodies, err := s.bodies(`WHERE key = ? ORDER BY at`, key)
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

func (s *Store) bodies(where string, args ...any) ([]body, error) {
	return list(s, func(rows *sql.Rows, b *body) error {
		var at int64
		var packed []byte
		if err := rows.Scan(&b.Key, &at, &b.Memory, &packed); err != nil {
			return err
		}
		b.At = time.Unix(0, at)
		text, err := s.unpacker.DecodeAll(packed, nil)
		if err != nil {
			return err
		}
		return json.Unmarshal(text, b)
	}, `SELECT key, at, memory, (SELECT zstd FROM blobs WHERE blobs.key = body) FROM calls `+where, args...)
}

func (s *Store) unpack(b *body) (err error) {
	for i := range b.Request.Parts {
		if key, ok := b.Texts[i]; ok {
			text, err := s.blob(key)
			if err != nil {
				return err
			}
			b.Request.Parts[i].Text = string(text)
		}
	}
	if b.Request.Schema != nil {
		b.Request.Schema.JSON, err = s.blob(b.Schema)
	}
	return err
}

// Bill is what all attempts at one request used.
type Bill struct {
	Key    Key
	Memory string
	Usage
}

// Usage adds up calls, or shares of calls.
type Usage struct {
	Calls    float64 `json:"calls"`
	Pictures float64 `json:"pictures"`
	Input    float64 `json:"input_tokens"`
	Output   float64 `json:"output_tokens"`
	Seconds  float64 `json:"seconds"`
	// Cost is in US dollars, and leaves out the Unpriced calls.
	Cost     float64 `json:"priced_cost_usd"`
	Unpriced float64 `json:"unpriced_calls"`
}

// Add adds a share, from 0 to 1, of another usage.
func (u *Usage) Add(other Usage, share float64) {
	u.Calls += share * other.Calls
	u.Pictures += share * other.Pictures
	u.Input += share * other.Input
	u.Output += share * other.Output
	u.Seconds += share * other.Seconds
	u.Cost += share * other.Cost
	u.Unpriced += share * other.Unpriced
}

// Dollars is the cost to a billionth, or nil if any of it is unknown.
func (u Usage) Dollars() *float64 {
	if u.Unpriced > 0 {
		return nil
	}
	return new(math.Round(u.Cost*1e9) / 1e9)
}

// Bills gives the bill of every request.
func (s *Store) Bills() ([]Bill, error) {
	return list(s, func(rows *sql.Rows, b *Bill) error {
		return rows.Scan(&b.Key, &b.Memory, &b.Calls, &b.Pictures, &b.Input, &b.Output, &b.Cost, &b.Unpriced, &b.Seconds)
	}, `SELECT key, min(memory), total(1), total(pictures), total(input), total(output), total(cost), count(*) - count(cost), total(took) / 1e9
		FROM calls GROUP BY key`)
}
