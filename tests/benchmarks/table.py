"""What a row of the benchmarks is given, and the lines that it answers with."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from measure import Gamec


@dataclass(frozen=True)
class Settings:
    gamec: Gamec
    rounds: int
    seconds: float
    games: list[str]

    def library(self) -> list[str]:
        return self.games or self.gamec.library()


@dataclass(frozen=True)
class Line:
    work: str
    ours: str
    theirs: str
    ratio: float
    target: float | None = None
    at_most: bool = False

    def text(self) -> str:
        verdict = ["", ""]
        if self.target is not None:
            met = self.ratio <= self.target if self.at_most else self.ratio >= self.target
            verdict = [f"{'at most ' if self.at_most else ''}{self.target:g}", "yes" if met else "**no**"]
        ratio = f"{self.ratio:.3g}" if self.ratio < 100 else f"{self.ratio:,.0f}"
        return "| " + " | ".join([self.work, self.ours, self.theirs, ratio, *verdict]) + " |"


Row = Callable[[Settings], Iterator[Line]]


def per_second(rate: float) -> str:
    scale, prefix = (1e6, " M") if rate >= 999_500 else (1e3, " k") if rate >= 999.5 else (1, "")
    return f"{rate / scale:.3g}{prefix}/s"


def median_ratio(pairs: Sequence[tuple[float, float]]) -> float:
    return median(ours / theirs for ours, theirs in pairs)


def medians(pairs: Sequence[tuple[float, float]]) -> tuple[float, float]:
    return median(ours for ours, _ in pairs), median(theirs for _, theirs in pairs)
