package reply

import "cmp"

// Explanation gives what a reply says for its answer, if anything. Stored runs, plug-ins and users'
// prompts may name it "reasoning". No schema does: Anthropic bills a refusal for asking that.
func Explanation(text string) string {
	var said struct {
		Explanation Text `json:"explanation"`
		Reasoning   Text `json:"reasoning"`
	}
	if Decode(text, &said) != nil {
		return ""
	}
	return string(cmp.Or(said.Explanation, said.Reasoning))
}
