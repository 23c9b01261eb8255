"""Which first move is best? The computer plays games from each, spread over Dask's workers.

    python3 openings.py connect-four                        in this process
    python3 openings.py connect-four --workers 2            in two more, on this machine
    python3 openings.py my.game --scheduler tcp://HOST:8786    on a cluster whose workers have gamec

Each task is sent a state, which carries its rules with it. A game depends only on its seed, so the tally is the
same however the work is split.
"""

import argparse
from collections import Counter

from distributed import Client, LocalCluster

import gamec

GAMES_IN_A_TASK = 5

Tally = Counter[tuple[str, str]]  # games, by their first move and their result
Task = tuple[gamec.State, range, int]


def play(task: Task) -> Tally:
    opening, seeds, playouts = task
    tally = Tally()
    for seed in seeds:
        state = opening.copy()
        while not state.over:
            state.play(state.best_move(playouts, seed=seed << 32 | len(state.played())))
        tally[opening.played()[0], " and ".join(state.winners or ["nobody"])] += 1
    return tally


def split(game: gamec.Game, games: int, playouts: int) -> list[Task]:
    tasks = []
    for move in game.start().moves():
        opening = game.start()
        opening.play(move)
        for first in range(0, games, GAMES_IN_A_TASK):
            tasks.append((opening, range(first, min(first + GAMES_IN_A_TASK, games)), playouts))
    return tasks


def spread(tasks: list[Task], scheduler: str | LocalCluster) -> list[Tally]:
    with Client(scheduler) as client:
        return list(client.gather(client.map(play, tasks)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=20, help="after each first move")
    parser.add_argument("--playouts", type=int, default=200, help="for each move")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", type=int, help="start so many on this machine")
    where.add_argument("--scheduler", help="the address of a running one")
    arguments = parser.parse_args()

    tasks = split(gamec.load(arguments.game), arguments.games, arguments.playouts)
    if arguments.scheduler:
        tallies = spread(tasks, arguments.scheduler)
    elif arguments.workers:
        with LocalCluster(
            n_workers=arguments.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster:
            tallies = spread(tasks, cluster)
    else:
        tallies = [play(task) for task in tasks]
    for (move, winner), games in sorted(sum(tallies, Tally()).items()):
        print(f"after {move}, {winner} wins {games}")


if __name__ == "__main__":
    main()
