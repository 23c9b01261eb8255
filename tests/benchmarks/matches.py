"""The opponent's matches against other programs, and the solver's race against specialised C++.

Each match is on one core. Colours alternate, and each pair of games starts with the same random moves.
"""

import contextlib
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

import measure
from measure import Gamec, Unmeasurable
from table import Line

GAMES = int(os.environ.get("GAMEC_MATCH_GAMES", "40"))
RANDOM_OPENING = 2
HOPELESS = 800  # centipawns behind, at which an engine resigns on its third move
LOST = 10  # the percentage below which gamec resigns a game of go on its third move
LONGEST_GAME = 400  # then it counts as a draw
SECONDS_AGAINST_EARLIER = os.environ.get("GAMEC_MATCH_SECONDS", "0.005")

# From every family that release 0.1 has too, but for those whose games are all solved.
FIELD = [
    "amazons",
    "breakthrough",
    "capture-go",
    "chess",
    "connect-four",
    "dabaqi",
    "english-draughts -D quiet_limit=80",  # its default has changed
    "fanziqi",
    "go -D size=9",
    "gomoku",
    "hex",
    "hu-qi",
    "kalah",
    "latrunculi",
    "niansi-huiqi",
    "nine-mens-morris",
    "reversi",
    "royal-game-of-ur",
    "xiangqi-tiaoqi",
    "zhexing",
]


class Talker:
    """A program that answers lines, on the same core as every other."""

    def __init__(self, stack: contextlib.ExitStack, *command: object) -> None:
        self.name = str(command[0])
        program = shutil.which(self.name) or shutil.which(self.name, path="/usr/games")
        if program is None:
            raise Unmeasurable(f"{self.name} is not installed")
        words = [program, *map(str, command[1:])]
        self.process = stack.enter_context(
            subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        )

    def tell(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def hear(self, *starts: str) -> str:
        for line in self.process.stdout or []:
            if line.startswith(starts):
                return str(line)
        raise Unmeasurable(f"{self.name} ended")


class Player(Protocol):
    def choose(self, played: Sequence[str], legal: Sequence[str]) -> str | None:
        """None resigns."""


class Table:
    """`gamec play --json`, as a player or as the referee."""

    def __init__(self, stack: contextlib.ExitStack, path: Path, game: str, strength: str) -> None:
        self.talker = Talker(stack, path.resolve(), "play", *game.split(), "--json", "--seed", 1)
        self.strength = strength
        self.played: list[str] = []
        self.now: dict[str, Any] = json.loads(self.talker.hear("{"))

    def ask(self, line: str) -> None:
        self.talker.tell(line)
        self.now = json.loads(self.talker.hear("{"))
        if "error" in self.now:
            raise Unmeasurable(f"{line}: {self.now['error']}")

    def follow(self, played: Sequence[str]) -> dict[str, Any]:
        if list(played[: len(self.played)]) != self.played:
            self.ask(":new")
            self.played = []
        for move in played[len(self.played) :]:
            self.ask(move)
        self.played = list(played)
        return self.now

    def choose(self, played: Sequence[str], legal: Sequence[str]) -> str | None:
        self.follow(played)
        self.ask(f":go {self.strength}")
        self.played.append(self.now["last_move"])
        return self.played[-1]


class Resigning(Table):
    """A lost game of go would otherwise take twice as long as any other."""

    hopeless = 0  # moves in a row

    def choose(self, played: Sequence[str], legal: Sequence[str]) -> str | None:
        self.follow(played)
        self.ask(f":hint {self.strength}")
        move, score = re.findall(r"Try (\w+)(?:: it scores (\d+)%)?", self.now["message"])[0]
        is_lost = score != "" and int(score) < LOST and len(played) > RANDOM_OPENING + 1
        self.hopeless = self.hopeless + 1 if is_lost else 0
        return None if self.hopeless >= 3 else str(move)


class Uci:
    def __init__(
        self, stack: contextlib.ExitStack, name: str, options: dict[str, object], limit: str
    ) -> None:
        self.talker = Talker(stack, name)
        self.limit = limit
        self.hopeless = 0  # moves in a row
        self.talker.tell("uci")
        for option, value in options.items():
            self.talker.tell(f"setoption name {option} value {value}")

    @staticmethod
    def text(move: str) -> str:
        cells, _, piece = move.partition("=")
        return cells.replace("-", "") + ("n" if piece == "knight" else piece[:1])

    def choose(self, played: Sequence[str], legal: Sequence[str]) -> str | None:
        self.talker.tell(f"position startpos moves {' '.join(map(self.text, played))}\ngo {self.limit}")
        score = 0
        while (words := self.talker.hear("info", "bestmove").split())[0] == "info":
            if "score" in words and "multipv" in words and words[words.index("multipv") + 1] == "1":
                unit, amount = words[words.index("score") + 1 :][:2]
                score = int(amount) * (HOPELESS if unit == "mate" else 1)
        self.hopeless = self.hopeless + 1 if score <= -HOPELESS and len(played) > RANDOM_OPENING + 1 else 0
        return None if self.hopeless >= 3 else {self.text(move): move for move in legal}[words[1]]


class GnuGo:
    def __init__(self, stack: contextlib.ExitStack) -> None:
        rules = [
            "--boardsize",
            9,
            "--komi",
            7.5,
            "--chinese-rules",
            "--positional-superko",
            "--capture-all-dead",
        ]
        self.talker = Talker(stack, "gnugo", "--mode", "gtp", "--level", 10, "--seed", 1, *rules)
        self.played: list[str] = []

    def ask(self, line: str) -> str:
        self.talker.tell(line)
        answer = self.talker.hear("=", "?")
        if answer.startswith("?"):
            raise Unmeasurable(f"gnugo refuses {line}")
        return answer[1:].strip().lower()

    def choose(self, played: Sequence[str], legal: Sequence[str]) -> str | None:
        if list(played[: len(self.played)]) != self.played:
            self.ask("clear_board")
            self.played = []
        for ply in range(len(self.played), len(played)):
            self.ask(f"play {'bw'[ply % 2]} {played[ply]}")
        move = self.ask(f"genmove {'bw'[len(played) % 2]}")
        self.played = [*played, move]
        return None if move == "resign" else move


def play_game(referee: Table, ours: Player, theirs: Player, number: int) -> float:
    """Our score. Chance, and the opening, go by the number of the pair."""
    lots = random.Random(number // 2)
    played: list[str] = []
    first = None
    decisions = 0
    while decisions < LONGEST_GAME:
        now = referee.follow(played)
        if now["winners"] is not None:
            return float((first in now["winners"]) == (number % 2 == 0)) if now["winners"] else 0.5
        if now["player"] == "chance":
            played += lots.choices(now["moves"], [now["odds"][move] for move in now["moves"]])
            continue
        first = first or now["player"]
        decisions += 1
        is_ours = (now["player"] == first) == (number % 2 == 0)
        if decisions <= RANDOM_OPENING:
            played.append(lots.choice([move for move in now["moves"] if move != "pass"] or now["moves"]))
        elif (move := (ours if is_ours else theirs).choose(played, now["moves"])) is not None:
            played.append(move)
        else:
            return float(not is_ours)
    return 0.5


def match(
    gamec: Gamec,
    game: str,
    strength: str,
    rival: Callable[[contextlib.ExitStack], Player],
    seat: type[Table] = Table,
) -> list[float]:
    cores = os.sched_getaffinity(0)
    with contextlib.ExitStack() as stack:
        os.sched_setaffinity(0, {max(cores)})
        stack.callback(os.sched_setaffinity, 0, cores)
        referee, ours = (kind(stack, gamec.path, game, strength) for kind in (Table, seat))
        theirs = rival(stack)
        scores = []
        for number in range(GAMES):
            scores.append(play_game(referee, ours, theirs, number))
            print(f"{game}: {tally(scores)}, after {len(referee.played)} moves", file=sys.stderr)
        return scores


def tally(scores: Sequence[float]) -> str:
    return f"+{scores.count(1)} ={scores.count(0.5)} -{scores.count(0)}"


def result(work: str, scores: Sequence[float], theirs: str, target: float | None) -> Line:
    return Line(work, tally(scores), theirs, sum(scores) / len(scores), target)


def chess(gamec: Gamec, _: Sequence[str]) -> Iterator[Line]:
    options: dict[str, object] = {"UCI_LimitStrength": "true", "UCI_Elo": 1800}
    scores = match(gamec, "chess", "0.2s", lambda stack: Uci(stack, "stockfish", options, "movetime 100"))
    yield result("chess at 0.2 s a move", scores, "Stockfish, `UCI_Elo` 1800 at 0.1 s", 0.5)


def xiangqi(gamec: Gamec, _: Sequence[str]) -> Iterator[Line]:
    options: dict[str, object] = {"UCI_Variant": "xiangqi"}
    scores = match(gamec, "xiangqi", "0.2s", lambda stack: Uci(stack, "fairy-stockfish", options, "depth 5"))
    yield result("xiangqi at 0.2 s a move", scores, "Fairy-Stockfish at depth 5", 0.5)


def go(gamec: Gamec, _: Sequence[str]) -> Iterator[Line]:
    scores = match(gamec, "go -D size=9", "0.5s", GnuGo, Resigning)
    yield result("go 9×9 at 0.5 s a move", scores, "GNU Go at level 10", 0.75)


def earlier(gamec: Gamec, games: Sequence[str]) -> Iterator[Line]:
    if "GAMEC_EARLIER" not in os.environ:
        raise Unmeasurable("set GAMEC_EARLIER to the path of an earlier gamec")
    path = Path(os.environ["GAMEC_EARLIER"])
    strength = f"{SECONDS_AGAINST_EARLIER}s"

    def against(game: str) -> list[float]:
        return match(gamec, game, strength, lambda stack: Table(stack, path, game, strength))

    every: list[float] = []
    for game in games or FIELD:
        scores = against(game)
        every += scores
        yield result(f"`{game}` at {strength} a move", scores, "an earlier gamec", None)
    yield result("all of those games", every, "an earlier gamec", 0.75)


def connect_four(gamec: Gamec, _: Sequence[str]) -> Iterator[Line]:
    for columns, rows in (6, 5), (7, 5):
        with tempfile.TemporaryDirectory() as folder:
            rules = Path(folder) / "small.game"
            rules.write_text(
                f'game "small" extends "connect-four"\nreplace board squares({columns}, {rows})\n'
            )
            ours = gamec.run("solve", rules, "--json", "--seconds", 600)
        theirs = measure.run([measure.baseline("connect_four_solver"), columns, rows])
        if json.loads(ours.output)["result"] != theirs.output.strip():
            raise Unmeasurable(f"gamec and the baseline disagree on {columns}×{rows}")
        yield Line(
            f"solving connect four on {columns}×{rows}, whole process",
            f"{ours.cpu_seconds:.1f} s",
            f"{theirs.cpu_seconds:.1f} s, specialised C++",
            ours.cpu_seconds / theirs.cpu_seconds,
            2,
            at_most=True,
        )


ROWS = {
    "match-chess": chess,
    "match-xiangqi": xiangqi,
    "match-go": go,
    "match-earlier": earlier,
    "solve-connect-four": connect_four,
}
