"""Learns a small game by trial and error, as the first player against a random opponent.

gamec build tic-tac-toe --emit shared -o libtic_tac_toe.so
python3 learn.py libtic_tac_toe.so
"""

import random
import sys
from collections import defaultdict

from game_environment import Environment, Game

LESSONS = 4000
TRIALS = 500
EXPLORATION = 0.2
LEARNING_RATE = 0.2

# For each observation, what each action has brought so far.
Values = defaultdict[bytes, defaultdict[int, float]]


def play(environment: Environment, values: Values, exploration: float) -> float:
    """Plays one game, learns from it, and returns the learner's reward."""
    observation, info = environment.reset(seed=random.getrandbits(64))
    choices = []
    while info["player"] is not None:
        legal = [action for action, is_legal in enumerate(info["action_mask"]) if is_legal]
        action = random.choice(legal)
        if info["player"] == 0:
            known = values[observation.tobytes()]
            if random.random() >= exploration:
                action = max(legal, key=known.__getitem__)
            choices.append((known, action))
        observation, _, _, _, info = environment.step(action)
    reward: float = info["rewards"][0]
    target = reward
    for known, action in reversed(choices):
        known[action] += LEARNING_RATE * (target - known[action])
        target = max(known.values())
    return reward


def share_won(environment: Environment, values: Values, exploration: float) -> float:
    return sum(play(environment, values, exploration) > 0 for _ in range(TRIALS)) / TRIALS


def main() -> None:
    random.seed(1)
    environment = Environment(Game(sys.argv[1]))
    values: Values = defaultdict(lambda: defaultdict(float))
    print(f"at random it wins {share_won(environment, values, 1):.0%}")
    for _ in range(LESSONS):
        play(environment, values, EXPLORATION)
    print(f"after {LESSONS} games it wins {share_won(environment, values, 0):.0%}")


if __name__ == "__main__":
    main()
