"""The endpoints under /v1, at which any OpenAI or Anthropic client reaches any configured model."""
