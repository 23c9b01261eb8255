"""Checks of what callers pass, with messages that name the argument."""

import operator
import os
from typing import SupportsIndex

from gamec.errors import IllegalMove, InputError

MOST_THREADS = 256


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least} to {most}, not {number}")
    return number


def text(name: str, value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {value!r}")
    try:
        value.encode()
    except UnicodeError:
        raise InputError(f"{name} is not valid Unicode") from None
    return value


def seed_or_any(seed: SupportsIndex | None) -> int:
    return int.from_bytes(os.urandom(8)) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def thread_count(threads: int) -> int:
    return whole("threads", threads, 1, MOST_THREADS)


def action_number(action: SupportsIndex, count: int) -> int:
    try:
        return whole("an action", action, 0, count - 1)
    except InputError as error:
        raise IllegalMove(*error.args) from None
