package wire

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"

	"rrbench/internal/model"
)

const (
	// probeOutput is the smallest cap that every server takes.
	probeOutput = 16
	// sparseText is more bytes a token than our prompts have, and so a reason to probe.
	sparseText = 6
	// smallestContext is the least that servers are run with, in tokens.
	smallestContext = 2000
)

// size is how much a request holds.
type size struct{ text, pictures int }

// prober settles whether a server read the whole of a prompt. A low count of tokens may mean that it
// dropped some, or only that it leaves out what it had cached. So the prompt is sent again behind
// random words, which no cache holds, and which add to the count unless the context is full.
type prober struct {
	send Send
	// turn is held for a probe, whose result may spare those that wait.
	turn chan struct{}
	// whole are sizes that the server is known to read, and least is its count for a few words.
	whole []size
	least *int
	// seen holds the first size that was given each count.
	seen sync.Map
}

// repeats tells that a text of quite another length had the very same count, as when both fill the context.
func (p *prober) repeats(counted int, sent size) bool {
	first, _ := p.seen.LoadOrStore(counted, sent)
	other := first.(size)
	return counted >= smallestContext && other.pictures == sent.pictures && 10*min(other.text, sent.text) < 9*max(other.text, sent.text)
}

// checkWhole fails if the server dropped part of the request. It adds what its probes used to usage.
// With suspect, even a count that looks right proves nothing.
func (c *client) checkWhole(ctx context.Context, req model.Request, pictures []picture, usage *model.Usage, suspect bool) error {
	perPicture := c.endpoint.Profile.PictureTokens
	if perPicture < 0 || usage.Input == nil {
		return nil
	}
	counted, sent := *usage.Input, size{req.TextBytes(), len(pictures)}
	tooFew := c.dropDetector.check(perPicture, req, pictures, counted)
	p := &c.prober
	low := counted < sent.text/sparseText+sent.pictures*cheapestPicture
	if tooFew == nil && !suspect && !low && !p.repeats(counted, sent) {
		return nil
	}
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if slices.ContainsFunc(p.whole, func(s size) bool { return s.text >= sent.text && s.pictures >= sent.pictures }) {
		return nil
	}
	if p.least == nil {
		least, err := c.count(ctx, model.Request{Parts: []model.Part{{Kind: model.Query, Text: "Say yes."}}}, nil, usage)
		if err != nil {
			return err
		}
		p.least = &least
	}
	if counted == *p.least { // a server that always gives one number is not counting
		return tooFew
	}

	padding := rand.Text() + " " + rand.Text() + " " + rand.Text() + " " + rand.Text()
	padded := model.Request{Schema: req.Schema, Parts: slices.Concat([]model.Part{{Kind: model.Instruction, Text: padding}}, req.Parts)}
	recounted, err := c.count(ctx, padded, pictures, usage)
	if err != nil {
		return err
	}
	if err := c.dropDetector.check(perPicture, padded, pictures, recounted); err != nil {
		return err
	}
	added := recounted - counted
	wasCached := added > len(padding)
	if added < len(padding)/sparsestText || wasCached && recounted < sent.text/sparsestText {
		return model.Errorf(model.Permanent, "the server dropped part of the prompt: it counted %d tokens for %d bytes of text and %d pictures, "+
			"and %d for a longer prompt; raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH)", counted, sent.text, sent.pictures, recounted)
	}
	p.whole = append(p.whole, sent)
	return nil
}

// count gives the server's count of a request's tokens, and adds the call's own to usage.
func (c *client) count(ctx context.Context, req model.Request, pictures []picture, usage *model.Usage) (int, error) {
	reply, err := c.exchange(ctx, c.prober.send, req, &exchange{pictures: pictures})
	if err == nil && reply.Usage.Input == nil {
		err = model.Errorf(model.Empty, "the server's count of prompt tokens was in doubt, and it gave none when asked again")
	}
	if err != nil {
		return 0, err
	}
	used := reply.Usage
	usage.Input, usage.Output, usage.CacheRead = add(usage.Input, used.Input), add(usage.Output, used.Output), add(usage.CacheRead, used.CacheRead)
	return *used.Input, nil
}

// add leaves an unknown total unknown.
func add(total, part *int) *int {
	if total == nil {
		return nil
	}
	return new(*total + value(part))
}
