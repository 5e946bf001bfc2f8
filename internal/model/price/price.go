// Package price turns token counts into US dollars, from a small dated table.
package price

import (
	_ "embed"
	"errors"
	"regexp"
	"sync"

	"github.com/goccy/go-yaml"

	"rrbench/internal/model"
)

// Price is US dollars for a million tokens. Left out, a cache read costs what input does, and
// a cache write what the vendors that count one charge.
type Price struct {
	Input      float64  `json:"input"`
	Output     float64  `json:"output"`
	CacheRead  *float64 `json:"cache_read,omitempty"`
	CacheWrite *float64 `json:"cache_write,omitempty"`
	// Long replaces this price for a whole call whose input is over Long.Above tokens.
	Long  *Price `json:"long,omitempty"`
	Above int    `json:"above,omitempty"`
	// Flex is the share of this price, and of Long, that the flex tier costs; left out, it is all of it.
	// FlexRead is that tier's price for cache reads, where the share does not hold for them.
	Flex     *float64 `json:"flex,omitempty"`
	FlexRead *float64 `json:"flex_read,omitempty"`
	// Date is when the table was compiled. A user's own price has none.
	Date string `json:"date,omitempty"`
}

const writeSurcharge = 1.25

//go:embed prices.yaml
var tableText []byte

type list struct {
	Date   string           `json:"date"`
	Flex   float64          `json:"flex"`
	Models map[string]Price `json:"models"`
}

var table = sync.OnceValue(func() (l list) {
	if err := yaml.UnmarshalWithOptions(tableText, &l, yaml.Strict()); err != nil {
		panic(err)
	}
	return l
})

// Snapshots from before 2025 had prices of their own.
var snapshot = regexp.MustCompile(`-202[5-9]-?\d\d-?\d\d$`)

// Of gives the list price of PROVIDER/NAME, or nil when it is unknown. A dated snapshot that
// is not listed costs what its model does.
func Of(spec string) *Price {
	for _, name := range []string{spec, snapshot.ReplaceAllString(spec, "")} {
		if p, ok := table().Models[name]; ok {
			p.Date, p.Flex = table().Date, new(table().Flex)
			return &p
		}
	}
	return nil
}

// Validate refuses a price that would bill wrongly.
func (p *Price) Validate() error {
	if p == nil {
		return nil
	}
	if !(min(p.Input, p.Output, or(p.CacheRead, 0), or(p.CacheWrite, 0), or(p.Flex, 0), or(p.FlexRead, 0)) >= 0) {
		return errors.New("a price cannot be negative")
	}
	if (p.Input == 0) != (p.Output == 0) {
		return errors.New("a price needs both input and output, in US dollars for a million tokens")
	}
	return p.Long.Validate()
}

// Free reports whether calls are known to cost nothing.
func (p *Price) Free() bool { return p != nil && p.Input == 0 && p.Output == 0 }

// Cost is the bill for one call, or nil when the price or a needed count is unknown.
func (p *Price) Cost(u model.Usage) *float64 {
	switch {
	case p.Free():
		return new(0.0)
	case p == nil || u.Input == nil || u.Output == nil:
		return nil
	}
	share := or(p.Flex, 1)
	for p.Long != nil && *u.Input > p.Long.Above {
		p = p.Long
	}
	readPrice := or(p.CacheRead, p.Input)
	if u.Flex {
		readPrice = or(p.FlexRead, share*readPrice)
	} else {
		share = 1
	}
	read, written := or(u.CacheRead, 0), or(u.CacheWrite, 0)
	micro := float64(read)*readPrice + share*(float64(max(0, *u.Input-read-written))*p.Input+
		float64(written)*or(p.CacheWrite, writeSurcharge*p.Input)+
		float64(*u.Output)*p.Output)
	return new(micro / 1e6)
}

func or[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}
