"""Running gamec for a Chinese reader, and finding the English that they would meet."""

import os
import re

from tests.support import gamec

ENVIRONMENT = {**os.environ, "LC_ALL": "zh_CN.UTF-8"}
CHINESE = re.compile("[\u4e00-\u9fff]")

# Source text, in backquotes or in an excerpt, is the author's.
QUOTED = re.compile(r"`[^`]*`|^ *[\d.]* \|.*$", re.MULTILINE)
PHRASE = re.compile(r"[A-Za-z']+(?:,? [A-Za-z']+){2,}")
SMALL_WORDS = {
    "the",
    "is",
    "are",
    "of",
    "to",
    "not",
    "no",
    "has",
    "and",
    "or",
    "it",
    "in",
    "for",
    "with",
    "an",
    "by",
}


def run(*arguments, **more):
    return gamec.run(*arguments, env=ENVIRONMENT, **more)


def english_in(text):
    phrases = PHRASE.findall(QUOTED.sub("|", text))
    return [phrase for phrase in phrases if SMALL_WORDS & set(phrase.lower().replace(",", "").split())]
