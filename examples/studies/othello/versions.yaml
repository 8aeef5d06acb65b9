# Is the newer model stronger, and does it lean less to the first option? Needs TYPESAFE_API_KEY.
game: othello
games: 100
openings: none # every game starts from the first position
budget: 1
players:
  new: {model: typesafe/jev-1.14.0, method: computed, retry: same}
  old: {model: typesafe/jev-1.13.0, method: computed, retry: same}
