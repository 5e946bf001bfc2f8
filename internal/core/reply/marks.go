package reply

import (
	"regexp"
	"strings"
)

// A server with no parser for its model leaves the model's own marks in the text.
const thought = `(?:\w+:)?(?:think|thinking|thought|reasoning)(?::\w+)?`

var (
	opensThinking = anyOf(
		`<`+thought+`>`,           // Qwen, GLM, InternVL, Seed, MiniMax, LLaVA-CoT
		`◁think▷`,                 // Kimi-VL
		`\[think\]`,               // Mistral
		`<\|start_thinking\|>`,    // Command
		`<\|begin_of_thought\|>`,  // OpenThinker
		`<\|channel>`,             // Gemma
		`<unused94>`,              // MedGemma
		`<\|channel\|> ?analysis`, // gpt-oss
	)
	closesThinking = anyOf(
		`</`+thought+`>`, `◁/think▷`, `\[/think\]`, `<\|end_thinking\|>`, `<\|end_of_thought\|>`, `<channel\|>`, `<unused95>`,
		`<\|channel\|> ?final`,
		`\[begin final response\]`, // Apriel
	)
	endsTurn = anyOf(`<\|(?:im_end|eot|eot_id|endoftext|end_of_turn_token|user)\|>`, `<end_of_(?:turn|utterance)>`, `<turn\|>`, `</s>`, `<｜end▁of▁sentence｜>`)
	// special is any other special token.
	special = anyOf(`<[|｜][\w▁]+[|｜]>`)

	// GLM puts a box round its answer, or round one value in it. Text copied from a page has no-break spaces.
	unboxed = strings.NewReplacer("<|begin_of_box|>", "", "<|end_of_box|>", "", "\u00a0", " ")
)

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?i:` + strings.Join(patterns, "|") + `)`)
}

// speech follows the marks in a reply, and keeps what is said outside its thinking.
type speech struct {
	thinking, ended bool
	said            []byte
	objects         []object
}

// mark takes the mark that text starts with, and gives its length or 0.
func (s *speech) mark(text string) int {
	if text[0] != '<' && text[0] != '[' && !strings.HasPrefix(text, "◁") {
		return 0
	}
	const longest = 40
	text = text[:min(len(text), longest)]
	if mark := opensThinking.FindString(text); mark != "" {
		s.thinking = true
		return len(mark)
	}
	if mark := closesThinking.FindString(text); mark != "" {
		// Some chat templates open the block themselves, so only its end shows.
		if !s.thinking {
			s.said, s.objects = nil, nil
		}
		s.thinking = false
		return len(mark)
	}
	if mark := endsTurn.FindString(text); mark != "" {
		// A model that is not stopped there goes on to make up another turn.
		s.ended = !s.thinking && len(s.said) > 0
		return len(mark)
	}
	return len(special.FindString(text))
}
