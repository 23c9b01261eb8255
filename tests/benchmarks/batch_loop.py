"""Prints the steps of a batch in a CPU second: batch_loop.py SECONDS GAME [OPTION=VALUE...]

The first figure times `step` alone, and the second also the choice of uniformly random actions.
"""

import sys
import time

import gamec

GAMES = 256
WARMING_STEPS = 500  # so that the games are at all their stages


def main() -> None:
    seconds, name, *options = sys.argv[1:]
    batch = gamec.load(name, **dict(option.split("=") for option in options)).batch(GAMES, seed=1)
    for _ in range(WARMING_STEPS):
        batch.step(batch.random_actions())
    steps, stepping = 0, 0.0
    began = time.thread_time()
    while stepping < float(seconds):
        actions = batch.random_actions()
        before = time.thread_time()
        batch.step(actions)
        stepping += time.thread_time() - before
        steps += GAMES
    print(steps / stepping, steps / (time.thread_time() - began))


if __name__ == "__main__":
    main()
