# List prices in US dollars for a million tokens: standard tier, global region, shortest cache lifetime.
# A model that is not here has an unknown price.
#
# The names are those of the pinned SDKs, and three later releases: gpt-6.3-astra, claude-sonnet-5-6 and claude-opus-5-6.
# Left out are aliases that move, models for vetted users only, and those retired by the date below
# (developers.openai.com/api/docs/deprecations, ai.google.dev/gemini-api/docs/deprecations, Anthropic's SDK).
# The figures are those of LiteLLM 1.116.0, model_prices_and_context_window.json, checked against genai-prices 0.4.2.
# Both follow the vendors' price pages.
date: "2027-01-04"
# The share of the price that the flex tier costs. flex_read is its price for cache reads, where that is more.
# developers.openai.com/api/docs/guides/flex-processing, ai.google.dev/gemini-api/docs/flex-inference
flex: 0.5
models:
  # These four retire on 2027-01-14.
  openai/gpt-4o: {input: 2.5, output: 10, cache_read: 1.25}
  openai/gpt-4o-mini: {input: 0.15, output: 0.6, cache_read: 0.075}
  openai/gpt-4.1: {input: 2, output: 8, cache_read: 0.5}
  openai/gpt-4.1-mini: {input: 0.4, output: 1.6, cache_read: 0.1}

  openai/gpt-5.1: {input: 1.25, output: 10, cache_read: 0.125}
  openai/gpt-5.2: {input: 1.75, output: 14, cache_read: 0.175}
  openai/gpt-5.4-nano: {input: 0.2, output: 1.25, cache_read: 0.02}
  openai/gpt-5.4-mini: {input: 0.75, output: 4.5, cache_read: 0.075}
  openai/gpt-5.4: {input: 2.5, output: 15, cache_read: 0.25, flex_read: 0.13,
    long: {above: 272000, input: 5, output: 22.5, cache_read: 0.5}}
  openai/gpt-5.5: {input: 5, output: 30, cache_read: 0.5,
    long: {above: 272000, input: 10, output: 45, cache_read: 1}}
  openai/gpt-5.6-luna: {input: 0.2, output: 1.2, cache_read: 0.02, cache_write: 0.25,
    long: {above: 272000, input: 0.4, output: 1.8, cache_read: 0.04, cache_write: 0.5}}
  openai/gpt-5.6-terra: {input: 2, output: 12, cache_read: 0.2, cache_write: 2.5,
    long: {above: 272000, input: 4, output: 18, cache_read: 0.4, cache_write: 5}}
  openai/gpt-5.6-sol: {input: 5, output: 30, cache_read: 0.5, cache_write: 6.25,
    long: {above: 272000, input: 10, output: 45, cache_read: 1, cache_write: 12.5}}
  openai/gpt-6-luna: {input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125,
    long: {above: 272000, input: 0.2, output: 0.75, cache_read: 0.02, cache_write: 0.25}}
  openai/gpt-6-sol: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5,
    long: {above: 272000, input: 4, output: 15, cache_read: 0.4, cache_write: 5}}
  openai/gpt-6-astra: {input: 10, output: 50, cache_read: 1, cache_write: 12.5,
    long: {above: 272000, input: 20, output: 75, cache_read: 2, cache_write: 25}}
  openai/gpt-6.1-terra: {input: 1, output: 5, cache_read: 0.05, cache_write: 1.25,
    long: {above: 272000, input: 2, output: 7.5, cache_read: 0.1, cache_write: 2.5}}
  openai/gpt-6.1-sol: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5,
    long: {above: 272000, input: 4, output: 15, cache_read: 0.2, cache_write: 5}}
  openai/gpt-6.2-sol: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5,
    long: {above: 272000, input: 4, output: 15, cache_read: 0.2, cache_write: 5}}
  openai/gpt-6.2-astra: {input: 8, output: 40, cache_read: 0.4, cache_write: 10,
    long: {above: 272000, input: 16, output: 60, cache_read: 0.8, cache_write: 20}}
  openai/gpt-6.3-astra: {input: 8, output: 40, cache_read: 0.4, cache_write: 10,
    long: {above: 272000, input: 16, output: 60, cache_read: 0.8, cache_write: 20}}

  anthropic/claude-haiku-4-5: {input: 1, output: 5, cache_read: 0.1, cache_write: 1.25}
  anthropic/claude-haiku-5-5: {input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125,
    long: {above: 100000, input: 0.5, output: 2.5, cache_read: 0.05, cache_write: 0.625}}
  anthropic/claude-sonnet-4-6: {input: 3, output: 15, cache_read: 0.3, cache_write: 3.75}
  anthropic/claude-sonnet-5: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5}
  anthropic/claude-sonnet-5-5: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5}
  anthropic/claude-sonnet-5-6: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5}
  anthropic/claude-opus-4-5: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
  anthropic/claude-opus-4-6: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
  anthropic/claude-opus-4-7: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
  anthropic/claude-opus-4-8: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
  anthropic/claude-opus-5: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
  anthropic/claude-opus-5-5: {input: 4, output: 20, cache_read: 0.2, cache_write: 5}
  anthropic/claude-opus-5-6: {input: 4, output: 20, cache_read: 0.2, cache_write: 5}
  anthropic/claude-fable-5: {input: 10, output: 50, cache_read: 1, cache_write: 12.5}
  anthropic/claude-fable-5-1: {input: 10, output: 50, cache_read: 0.25, cache_write: 12.5}
  anthropic/claude-fable-5-2: {input: 8, output: 40, cache_read: 0.2, cache_write: 10}

  gemini/gemini-2.5-flash-lite: {input: 0.1, output: 0.4, cache_read: 0.01, flex_read: 0.01}
  gemini/gemini-3-flash-preview: {input: 0.5, output: 3, cache_read: 0.05, flex_read: 0.05}
  gemini/gemini-3.1-flash-lite: {input: 0.25, output: 1.5, cache_read: 0.025}
  gemini/gemini-3.1-pro-preview: {input: 2, output: 12, cache_read: 0.2, flex_read: 0.2,
    long: {above: 200000, input: 4, output: 18, cache_read: 0.4, flex_read: 0.4}}
  gemini/gemini-3.5-flash-lite: {input: 0.3, output: 2.5, cache_read: 0.03, flex_read: 0.02}
  gemini/gemini-3.5-flash: {input: 1.5, output: 9, cache_read: 0.15, flex_read: 0.08}
  gemini/gemini-4-hydrogen: {input: 1.5, output: 7.5, cache_read: 0.075}
  gemini/gemini-4-neon: {input: 3, output: 15, cache_read: 0.15}
  gemini/gemini-4-carbon: {input: 4, output: 20, cache_read: 0.2}
  # Twice the launch price since 2027-01-01, by genai-prices and models.dev.
  gemini/gemini-3.6-flash: {input: 1.5, output: 7.5, cache_read: 0.15}
  gemini/gemini-3.7-flash: {input: 1.5, output: 7.5, cache_read: 0.15}
  gemini/gemini-3.8-flash: {input: 1.5, output: 7.5, cache_read: 0.15}
  gemini/gemini-robotics-er-2-preview: {input: 2, output: 10, cache_read: 0.2}
