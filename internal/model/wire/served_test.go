package wire

import "testing"

func TestNamesOfOneModel(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"gpt-5.4-mini", "gpt-5.4-mini-2026-03-17"}:                             true,
		{"claude-haiku-4-5", "claude-haiku-4-5-20251001"}:                       true,
		{"claude-haiku-4-5", "us.anthropic.claude-haiku-4-5-20251001-v1:0"}:     true,
		{"anthropic/claude-sonnet-4.5", "anthropic/claude-4.5-sonnet-20250929"}: true,
		{"gemini-flash-latest", "gemini-3.8-flash"}:                             true,
		{"gemini-2.5-flash", "models/gemini-2.5-flash-preview-05-20"}:           true,
		{"google/gemma-3-27b-it:free", "google/gemma-3-27b-it"}:                 true,
		{"qwen3-vl", "Qwen/Qwen3-VL-8B-Instruct"}:                               true,
		{"qwen3-vl:30b", `C:\models\Qwen3-VL-30B-A3B-Instruct-Q4_K_M.gguf`}:     true,
		{"smolvlm", "/models/SmolVLM-256M-Instruct-Q8_0.gguf"}:                  true,
		{"smolvlm", "model.gguf"}:                                               true,
		{"gpt-5.4", "gpt-5.4-mini-2026-03-17"}:                                  false,
		{"gpt-5", "gpt-5.4"}:                                                    false,
		{"gpt-4", "gpt-4o"}:                                                     false,
		{"gpt-6-astra", "gpt-6-luna"}:                                           false,
		{"claude-sonnet-5", "claude-sonnet-5-5"}:                                false,
		{"claude-opus-5", "claude-sonnet-5"}:                                    false,
		{"gemini-3.5-flash", "gemini-3.5-flash-lite"}:                           false,
		{"Qwen/Qwen3-VL-8B-Instruct", "Qwen3-VL-2B-Instruct-F16.gguf"}:          false,
		{"Qwen/Qwen3-VL-8B-Instruct", "Qwen/Qwen3-VL-8B-Thinking"}:              false,
		{"smolvlm", "gemma-3-4b-it.gguf"}:                                       false,
		{"tiny", "other-model"}:                                                 false,
		{"model-a", "model-b"}:                                                  false,
	} {
		if sameModel(pair[0], pair[1]) != want || sameModel(pair[1], pair[0]) != want {
			t.Errorf("%s and %s: want %v", pair[0], pair[1], want)
		}
	}
}
