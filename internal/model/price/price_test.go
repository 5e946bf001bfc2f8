package price

import (
	"math"
	"testing"

	"rrbench/internal/model"
)

func TestCost(t *testing.T) {
	p := &Price{Input: 2, Output: 10, CacheRead: new(0.2), CacheWrite: new(2.5), Long: &Price{Above: 2e6, Input: 4, Output: 15}}
	for want, usage := range map[float64]model.Usage{
		3:     {Input: new(1_000_000), Output: new(100_000), Reasoning: new(90_000)},
		0.97:  {Input: new(1_000_000), CacheRead: new(600_000), CacheWrite: new(100_000), Output: new(0)},
		13.50: {Input: new(3_000_000), CacheRead: new(1_000_000), Output: new(100_000)},
	} {
		if got := *p.Cost(usage); math.Abs(got-want) > 1e-9 {
			t.Errorf("got $%v, want $%v", got, want)
		}
	}
}

func TestACacheWriteIsNotBilledAsPlainInput(t *testing.T) {
	written := model.Usage{Input: new(1_000_000), CacheWrite: new(1_000_000), Output: new(0)}
	if got := *(&Price{Input: 4, Output: 20}).Cost(written); got != 5 {
		t.Errorf("got $%v", got)
	}
}

func TestUnknownIsNotFree(t *testing.T) {
	if Of("openai/gpt-4o-and-more").Cost(model.Usage{Input: new(1), Output: new(1)}) != nil {
		t.Error("an unlisted model has a cost")
	}
	if Of("openai/gpt-4o").Cost(model.Usage{Input: new(1)}) != nil {
		t.Error("a call with no output count has a cost")
	}
}

func TestTable(t *testing.T) {
	for spec := range table().Models {
		if p := Of(spec + "-2026-03-17"); p.Validate() != nil || p.Free() || p.Date == "" || *p.CacheRead >= p.Input {
			t.Errorf("%s: %+v", spec, p)
		}
	}
}

func TestFlexIsHalfPriceButForSomeCacheReads(t *testing.T) {
	flex := model.Usage{Input: new(2_000_000), CacheRead: new(1_000_000), Output: new(1_000_000), Flex: true}
	for p, want := range map[*Price]float64{
		Of("openai/gpt-6.1-sol"):            (4 + 0.2 + 15) / 2.0,
		Of("gemini/gemini-4-neon"):          (3 + 0.15 + 15) / 2.0,
		Of("gemini/gemini-3.1-pro-preview"): (4+18)/2.0 + 0.4,
		{Input: 1, Output: 2}:               4, // a user's own, which names no discount
	} {
		if got := *p.Cost(flex); math.Abs(got-want) > 1e-9 {
			t.Errorf("%+v: got $%v, want $%v", p, got, want)
		}
	}
}
