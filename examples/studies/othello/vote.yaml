# Does a vote among four viewpoints help? Needs TYPESAFE_API_KEY.
game: othello
games: 100
openings: none # every game starts from the first position
budget: 1
players:
  vote: {model: typesafe/jev-1.14.0, method: vote, retry: same}
  basic: {model: typesafe/jev-1.14.0, retry: same}
