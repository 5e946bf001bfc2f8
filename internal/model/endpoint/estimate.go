package endpoint

import (
	"strings"

	"rrbench/internal/model"
)

const (
	bytesPerToken = 4
	// usualPicture and usualReply stand in, in tokens, for what cannot be known before a call.
	usualPicture = 400
	usualReply   = 400
)

// Estimate is a guess at one call, made without drawing a picture. Bills never rest on it.
type Estimate struct {
	Pictures      int
	Input, Output int
	// Cost is in US dollars, without caching or hidden reasoning; nil when the price is unknown.
	Cost *float64
}

// Estimate guesses what req will use.
func (e Endpoint) Estimate(req model.Request) Estimate {
	perPicture := e.Profile.PictureTokens
	if perPicture <= 0 {
		perPicture = usualPicture
	}
	guess := Estimate{Output: usualReply}
	text := req.TextBytes()
	if req.Schema != nil {
		text += len(req.Schema.JSON)
	}
	for _, picture := range req.Pictures() {
		guess.Pictures++
		// Each further camera beside the first adds half a frame's width.
		guess.Input += perPicture * (2 + strings.Count(picture.Camera, "+")) / 2
	}
	guess.Input += text / bytesPerToken
	guess.Cost = e.Profile.Price.Cost(model.Usage{Input: &guess.Input, Output: &guess.Output, Flex: e.Profile.Flex()})
	return guess
}

// Ceiling is the most that req should cost: twice the estimated input, which also covers a cache
// write, and a reply that fills the output cap. It is 0 when the price is unknown.
func (e Endpoint) Ceiling(req model.Request) float64 {
	worst := model.Usage{Input: new(2 * e.Estimate(req).Input), Output: &e.Profile.MaxOutput}
	if cost := e.Profile.Price.Cost(worst); cost != nil {
		return *cost
	}
	return 0
}
