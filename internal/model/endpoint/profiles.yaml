# What each model accepts. Every rule whose pattern matches "provider/name@host", in lower case,
# applies in order. picture_tokens is for one 640x480 frame at the detail given here.
- match: '^(openai|anthropic|gemini)/'
  timeout: 600
  format: schema
  cache: "off"
- match: '^sim/'
  price: {input: 0, output: 0}

# OpenAI-compatible servers. Ollama ignores the cap's newer name, and vLLM refuses a cap that
# does not fit in the context.
- match: '^openai/'
  max_output: 4096
  cap_field: max_tokens
  detail: high
- match: '^openai/.*qwen3.*vl'
  picture_tokens: 300
- match: '^openai/.*qwen2\.?5.*vl'
  picture_tokens: 390
- match: '@openrouter\.ai$'
  max_output: 16384
  extra: {provider: {require_parameters: true, allow_fallbacks: false}}

# OpenAI's own models, wherever they are served.
- match: '^openai/((gpt-|o)\d|.*@api\.openai\.com$)'
  max_output: 16384
  cap_field: max_completion_tokens
  max_pictures: 1500
  max_megabytes: 50
# Unasked, OpenAI takes the tier from the project's settings, where it may cost double.
- {match: '@(.*\.)?api\.openai\.com$', tier: standard}
- {match: '^openai/gpt-4(o|\.1)', picture_tokens: 425, max_output: 4096}
- {match: '^openai/gpt-4o-mini', picture_tokens: 14167}
- {match: '^openai/gpt-4\.1-mini', picture_tokens: 486}
- {match: '^openai/gpt-4\.1-nano', picture_tokens: 738}
- {match: '^openai/o4-mini', picture_tokens: 516}
- {match: '^openai/gpt-[56]', picture_tokens: 360}
- {match: '^openai/gpt-5(\.1)?(@|-20)', picture_tokens: 350}
- {match: '^openai/gpt-(5\.[6-9]|[6-9])', cache: explicit}

- match: '^anthropic/'
  max_output: 16384
  cache: explicit
  picture_tokens: 414
  max_pictures: 600
  max_megabytes: 32
# Models with a context of 200,000 tokens: platform.claude.com/docs/en/build-with-claude/vision
- {match: '^anthropic/.*claude-(3|(haiku|sonnet|opus)-4(-[015])?(-20|@))', max_pictures: 100}

- match: '^gemini/'
  max_output: 16384
  detail: high
  max_pictures: 3600
  max_megabytes: 20
- {match: '^gemini/gemini-2', detail: medium, picture_tokens: 256}
- {match: '^gemini/gemini-3', picture_tokens: 1120}
