package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// recall completes the query, runs the method, and takes what it hands over.
func (r *Reading) recall(ctx context.Context, q method.Query, task string) (none method.Recollection, _ error) {
	m, asked := r.memory, q.Question
	if q.Frame < 0 || q.Frame >= m.journal.Frames {
		return none, fmt.Errorf("query frame %d is outside %s, which has %d frames", q.Frame, m.journal.Context, m.journal.Frames)
	}
	states, err := r.states(ctx, q.Frame)
	if err != nil {
		return none, err
	}
	q.Commands, q.Now, q.Memory = m.journal.Clocked(q.Commands), m.journal.Clock(q.Frame), m.id
	q.View, q.PictureSource, q.Left = m.view(q.Frame), m.hooks.PictureSource, r.left
	q.Ask = func(ctx context.Context, turn method.Turn, out any) (bool, error) {
		return r.ask(ctx, asked, task, turn, out)
	}
	recalled, err := m.method.inner.Recall(ctx, states, q)
	switch {
	case err != nil:
		return none, fmt.Errorf("%s memory of %s: %w", m.method.Name, m.journal.Context, err)
	case recalled.Answer != "" && q.Task == "":
		return none, fmt.Errorf("method %s answered by itself, and this command needs its memory", m.method.Name)
	case recalled.Answer != "":
		return recalled, nil
	}
	_, err = r.hand(recalled, q.Frame)
	return recalled, err
}

func (r *Reading) states(ctx context.Context, frame int) ([]method.State, error) {
	m := r.memory
	if !m.method.Evidence {
		return m.statesAt(ctx, frame)
	}
	evidence := m.pictures(lists.Distinct(r.reader.Evidence))
	m.give(evidence)
	return []method.State{evidence}, nil
}

func (r *Reading) left() int { return max(0, int(r.memory.harness.settings.Budget)-r.Tokens) }

// ask takes the conversation with the reader one turn further.
func (r *Reading) ask(ctx context.Context, q journal.Question, task string, turn method.Turn, out any) (bool, error) {
	m := r.memory
	handed, err := r.hand(turn.Recollection, q.Frame)
	if err != nil {
		return false, err
	}
	if r.conversation == nil {
		r.conversation = m.around(m.transcript(q.Frame), q, task)
	}
	parts := slices.Concat(r.conversation, handed, guidance(turn.Guide))
	var complaint error
	said, err := m.harness.AskReader(ctx, r.reader, model.Request{Parts: parts, Schema: turn.Schema}, func(text string) error {
		complaint = decode(text, method.Call{Schema: turn.Schema}, out)
		return complaint
	})
	r.conversation = append(slices.Clip(parts), saidPart(said))
	return err == nil && complaint == nil, err
}

// hand holds some memory to the rules, counts it, and gives the parts that carry it.
func (r *Reading) hand(recalled method.Recollection, frame int) ([]model.Part, error) {
	recalled, err := r.admit(recalled, frame)
	if err != nil {
		return nil, err
	}
	var parts []model.Part
	if recalled.Text != "" {
		parts = append(parts, model.Part{Kind: model.Memory, Text: "Your memory:\n" + recalled.Text})
	}
	for _, p := range recalled.Pictures {
		r.pictures++
		parts = append(parts, shown(fmt.Sprintf("Remembered picture %d", r.pictures), p.Picture, p.Caption))
	}
	r.handed = append(r.handed, parts...)
	return parts, nil
}

func (r *Reading) admit(recalled method.Recollection, frame int) (none method.Recollection, _ error) {
	m, settings := r.memory, r.memory.harness.settings
	pictures := lists.Map(recalled.Pictures, func(p method.CaptionedPicture) model.Picture { return p.Picture })
	if err := m.checkShown(pictures, frame); err != nil {
		return none, err
	}
	capped := !m.method.Exempt && settings.Budget == NoBudget
	if limit := cmp.Or(m.method.Pictures, settings.Pictures); capped && r.pictures+len(pictures) > limit {
		return none, fmt.Errorf("method %s recalled %d pictures, and the cap is %d", m.method.Name, r.pictures+len(pictures), limit)
	}
	offered := recalled.Tokens()
	if takes := r.reader.Limits.Pictures; takes > 0 && !capped {
		recalled.Pictures = method.Spread(recalled.Pictures, takes-1-r.pictures) // and the current view
	}
	if !m.method.Exempt && !capped {
		recalled = fit(recalled, r.left())
	}
	r.Tokens += recalled.Tokens()
	r.Cut += offered - recalled.Tokens()
	return recalled, nil
}
