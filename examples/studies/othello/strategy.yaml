# Do seven principles and the phase help? Needs TYPESAFE_API_KEY.
game: othello
games: 100
openings: none # every game starts from the first position
budget: 1
players:
  strategy: {model: typesafe/jev-1.14.0, method: strategy, retry: same}
  basic: {model: typesafe/jev-1.14.0, retry: same}
