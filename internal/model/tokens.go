package model

import "strings"

// A budget counts tokens by one rule, so that it means the same for every model.
const (
	BytesPerToken    = 4
	TokensPerPicture = 400
)

// Tokens is what a text counts for in a budget.
func Tokens(text string) int { return (len(text) + BytesPerToken - 1) / BytesPerToken }

// Tokens is what a picture counts for in a budget. Each further camera adds half a frame's width.
func (p Picture) Tokens() int { return TokensPerPicture * (2 + strings.Count(p.Camera, "+")) / 2 }

// Limits are what a model can take in and give out in one call. 0 is no known limit.
type Limits struct{ Pictures, OutputTokens int }
