# Facts worked out in code, against the same facts asked of the model. Needs TYPESAFE_API_KEY.
game: othello
games: 100
openings: none # every game starts from the first position
budget: 2
players:
  computed: {model: typesafe/jev-1.14.0, method: computed, retry: same}
  atomic: {model: typesafe/jev-1.14.0, method: atomic, retry: same}
