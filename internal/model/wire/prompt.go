package wire

import (
	"strings"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
)

// Prompt is a request as providers want it.
type Prompt struct {
	// Turns alternate between the user and the model.
	Turns []Turn
	// Schema is nil when the reply is free text.
	Schema *model.Schema
	// CacheKey is set when a block holds a breakpoint, and names the prefix that ends there.
	CacheKey string
}

// Turn is what one side says.
type Turn struct {
	ByModel bool
	Blocks  []Block
}

// Block is a text that is not blank, or a picture.
type Block struct {
	Text string
	// JPEG is a short stub to be sent in base64, which the transport swaps for the picture.
	JPEG []byte
	// Breakpoint ends the prefix that the provider should cache.
	Breakpoint bool
}

// Turns gives a request's turns as every provider gets them.
func Turns(req model.Request) []Turn { return newPrompt(req, endpoint.Profile{}).Turns }

func newPrompt(req model.Request, profile endpoint.Profile) Prompt {
	var p Prompt
	if profile.Format == "schema" {
		p.Schema = req.Schema
	}
	pictures := 0
	for i, part := range req.Parts {
		if strings.TrimSpace(part.Text) != "" {
			p.add(part.Kind == model.Said, Block{Text: part.Text})
		}
		if part.Picture != nil {
			p.add(false, Block{JPEG: stub(pictures)})
			pictures++
		}
		if i == req.Shared-1 && profile.Cache == "explicit" && len(p.Turns) > 0 {
			blocks := p.Turns[len(p.Turns)-1].Blocks
			blocks[len(blocks)-1].Breakpoint = true
			p.CacheKey = req.PrefixKey()
		}
	}
	return p
}

// add joins neighbouring texts, since servers differ in what they put between two blocks.
func (p *Prompt) add(byModel bool, block Block) {
	if n := len(p.Turns); n == 0 || p.Turns[n-1].ByModel != byModel {
		p.Turns = append(p.Turns, Turn{byModel, []Block{block}})
		return
	}
	turn := &p.Turns[len(p.Turns)-1]
	last := &turn.Blocks[len(turn.Blocks)-1]
	if block.JPEG == nil && last.JPEG == nil {
		block.Text = "\n\n" + block.Text
		if !last.Breakpoint {
			last.Text += block.Text
			return
		}
	}
	turn.Blocks = append(turn.Blocks, block)
}
