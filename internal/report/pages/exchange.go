package pages

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// exchange is one call, exactly as it was made.
type exchange struct {
	// Turn numbers the calls of a reader who searched or was asked again, and is 0 for an only one.
	Turn int
	// Follows says that the request began with all of the one before, which is not shown again.
	Follows         bool
	Passages        []*passage
	Reply, Thinking string
	// Trouble says why the reply was not an answer, and Bill what it used.
	Trouble, Bill string
	// asked holds the request's questions, by which the calls of one turn are known.
	asked []model.Part
}

// passage is one text of a request, or a run of its pictures.
type passage struct {
	Kind    string
	Text    string
	Figures []figure
	// Shared numbers a text that several requests on the page have. It is then shown once, apart.
	Shared int
	// Again says that an earlier turn had it.
	Again bool
}

// Opening is the start of the text, to know it by.
func (p *passage) Opening() string {
	const longest = 70
	return table.Clip(strings.Join(strings.Fields(table.Clip(p.Text, 2*longest)), " "), longest)
}

// Open tells whether the text is shown unasked.
func (p *passage) Open() bool {
	return !p.Again && !slices.Contains([]string{string(model.Instruction), string(model.Said), schemaKind}, p.Kind)
}

// numberTurns also folds the texts that an earlier turn has shown.
func numberTurns(exchanges []exchange) {
	shown := map[string]bool{}
	for i := 0; i < len(exchanges) && len(exchanges) > 1; i++ {
		exchanges[i].Turn = i + 1
		for _, p := range exchanges[i].Passages {
			p.Again, shown[p.Text] = shown[p.Text], true
		}
	}
}

const schemaKind = "reply schema"

func (d *draft) exchanges(s *store.Store, keys []store.Key) ([]exchange, error) {
	calls, err := s.Calls(keys...)
	var all []exchange
	var before []model.Part
	for _, call := range calls {
		parts := call.Request.Parts
		x := exchange{Reply: call.Reply.Text, Thinking: call.Reply.Reasoning, Trouble: call.Error, Bill: billOf(call.Reply)}
		x.Follows = len(before) > 0 && len(before) <= len(parts) && reflect.DeepEqual(before, parts[:len(before)])
		if x.Follows {
			parts = parts[len(before):]
		}
		x.Passages = d.passages(parts)
		if !x.Follows && call.Request.Schema != nil {
			x.Passages = append(x.Passages, &passage{Kind: schemaKind, Text: string(call.Request.Schema.JSON)})
		}
		if x.Trouble == "" && call.Reply.Outcome != model.Answered {
			x.Trouble = string(call.Reply.Outcome)
		}
		x.asked = lists.Where(call.Request.Parts, func(p model.Part) bool { return p.Kind == model.Query })
		all, before = append(all, x), call.Request.Parts
	}
	return all, err
}

func (d *draft) passages(parts []model.Part) []*passage {
	var passages []*passage
	for _, part := range parts {
		if part.Picture == nil {
			passages = append(passages, &passage{Kind: string(part.Kind), Text: part.Text})
			continue
		}
		if len(passages) == 0 || passages[len(passages)-1].Figures == nil {
			passages = append(passages, new(passage))
		}
		f, run := d.figure(*part.Picture, part.Text), passages[len(passages)-1]
		f.T = -1 // the caption has it, in the words that the model got
		run.Figures = append(run.Figures, f)
	}
	return passages
}

// share numbers the long texts that come more than once, and lists each once.
func share(exchanges []exchange) []*passage {
	const short = 200 // bytes
	first := map[string]*passage{}
	var shared []*passage
	for _, x := range exchanges {
		for _, p := range lists.Where(x.Passages, func(p *passage) bool { return len(p.Text) > short && p.Kind != string(model.Memory) }) {
			earlier := first[p.Text]
			if earlier == nil {
				first[p.Text] = p
				continue
			}
			if earlier.Shared == 0 {
				shared = append(shared, earlier)
				earlier.Shared = len(shared)
			}
			p.Shared = earlier.Shared
		}
	}
	return shared
}

func billOf(r model.Reply) string {
	if r.Usage.Input == nil || r.Usage.Output == nil {
		return ""
	}
	return fmt.Sprintf("%d tokens in, %d out, %.1f s, cost %s", *r.Usage.Input, *r.Usage.Output, r.Took.Seconds(), results.Dollars(r.Cost))
}
