# Jev keeps the moves that it is sure of and hands the rest to Haiku. Needs TYPESAFE_API_KEY and
# ANTHROPIC_API_KEY.
game: othello
games: 100
openings: none # every game starts from the first position
budget: 15
players:
  computed: {model: typesafe/jev-1.14.0, method: computed, retry: same}
  haiku: {model: anthropic/claude-haiku-5-5, effort: medium, retry: same}
  router: {first: computed, then: haiku, threshold: 0.5}
tables:
  - [router, haiku]
comparisons:
  - [router, haiku]
