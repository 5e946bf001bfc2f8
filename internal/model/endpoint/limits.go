package endpoint

import "rrbench/internal/model"

// Limits tells how many pictures and output tokens fit in one call.
func (e Endpoint) Limits() model.Limits {
	const picturesPerMegabyte = 16 // cluttered frames, in base64
	pictures := e.Profile.MaxPictures
	if fit := e.Profile.MaxMegabytes * picturesPerMegabyte; fit > 0 && (pictures == 0 || fit < pictures) {
		pictures = fit
	}
	return model.Limits{Pictures: pictures, OutputTokens: e.Profile.MaxOutput}
}
