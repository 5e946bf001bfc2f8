# List prices in US dollars for a million tokens: standard tier, shortest cache lifetime.
# A model that is not here has an unknown price. The figures come from models.dev, except where noted.
date: "2027-01-02"
models:
  openai/gpt-4o: {input: 2.5, output: 10, cache_read: 1.25}
  openai/gpt-4o-mini: {input: 0.15, output: 0.6, cache_read: 0.075}
  openai/gpt-4.1: {input: 2, output: 8, cache_read: 0.5}
  openai/gpt-4.1-mini: {input: 0.4, output: 1.6, cache_read: 0.1}
  openai/gpt-5-mini: {input: 0.25, output: 2, cache_read: 0.025}
  openai/gpt-5.4-mini: {input: 0.75, output: 4.5, cache_read: 0.075}
  openai/gpt-5.5: {input: 5, output: 30, cache_read: 0.5,
    long: {above: 272000, input: 10, output: 45, cache_read: 1}}
  openai/gpt-6-astra: {input: 10, output: 50, cache_read: 1, cache_write: 12.5,
    long: {above: 272000, input: 20, output: 75, cache_read: 2, cache_write: 25}}
  openai/gpt-6-luna: {input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125,
    long: {above: 272000, input: 0.2, output: 0.75, cache_read: 0.02, cache_write: 0.25}}
  openai/gpt-6.1-sol: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5,
    long: {above: 272000, input: 4, output: 15, cache_read: 0.2, cache_write: 5}}

  anthropic/claude-haiku-5-5: {input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125,
    long: {above: 100000, input: 0.5, output: 2.5, cache_read: 0.05, cache_write: 0.625}}
  anthropic/claude-sonnet-4-5: {input: 3, output: 15, cache_read: 0.3, cache_write: 3.75}
  anthropic/claude-sonnet-5-5: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5}
  # From the models' pages at platform.claude.com.
  anthropic/claude-sonnet-5: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5}
  anthropic/claude-opus-5: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
  anthropic/claude-opus-5-5: {input: 4, output: 20, cache_read: 0.2, cache_write: 5}

  gemini/gemini-2.5-flash: {input: 0.3, output: 2.5, cache_read: 0.03}
  gemini/gemini-2.5-pro: {input: 1.25, output: 10, cache_read: 0.125,
    long: {above: 200000, input: 2.5, output: 15, cache_read: 0.25}}
  gemini/gemini-3.1-pro-preview: {input: 2, output: 12, cache_read: 0.2,
    long: {above: 200000, input: 4, output: 18, cache_read: 0.4}}
  gemini/gemini-3.5-flash: {input: 1.5, output: 9, cache_read: 0.15}
  gemini/gemini-3.5-flash-lite: {input: 0.3, output: 2.5, cache_read: 0.03}
  # Twice the launch price since 2027-01-01, by the notices of LiteLLM and two resellers.
  gemini/gemini-3.7-flash: {input: 1.5, output: 7.5, cache_read: 0.15}
  gemini/gemini-3.8-flash: {input: 1.5, output: 7.5, cache_read: 0.15}
