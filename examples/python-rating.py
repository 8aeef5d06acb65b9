"""Turns a rating's positions into a metric for tuning. Run: python3 examples/python-rating.py"""

import magure


def first_option(question: magure.Question) -> str:
    return question["options"][0]


def metric(example: magure.Row, move: str) -> tuple[float, str]:
    """A score and feedback for any move, as a prompt optimiser wants them. It calls nothing."""
    options = {option["move"]: option for option in example["option_values"]}
    worst = max(option["loss"] for option in options.values())
    if move not in options:
        return -example["weight"] * worst, f"Choose one of {example['options']}."
    loss, kind = options[move]["loss"], options[move]["kind"]
    feedback = f"It loses {loss:g} against {example['best']}: {kind}." if kind else "It is best."
    return -example["weight"] * loss, feedback


# Tune on a fresh set, and keep the standard one for rating the winner.
experiment = {"game": "othello", "players": {"first": first_option}}
rating = magure.rate(experiment, "python-rating.db", seed=1, count=100)
examples = rating.decisions()
print(rating.report()["summary"])

# Each example's "prompt" is what to send to the model that is being tuned.
hardest = max(examples, key=lambda example: example["loss"])
print(hardest["feedback"])
print(metric(hardest, hardest["options"][-1]))
