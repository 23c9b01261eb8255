"""Writes docs/catalogue.md and its pictures from the rule files. Use it through `./dev catalogue`."""

import argparse
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "catalogue.md"
PICTURES = ROOT / "docs" / "boards"
SOLVED = ROOT / "docs" / "solved.md"

Game = dict[str, Any]

INTRODUCTION = """\
# Catalogue

<!-- Written by ./dev catalogue from the rule files. Change those, not this page. -->

Every game that comes with gamec. `gamec play ID` starts one, and `gamec show ID` prints its entry. A Chinese
name does as well as an id, and `-D NAME=VALUE` sets an option. A variant also shares the assumptions of the
game or family that it builds on, which are listed where they first appear.

The pictures in the folk games' sources are lost, so each game is labelled:

| fidelity | meaning |
| --- | --- |
| documented | The text, or a cited public description, fixes the board, the set-up and the play. |
| completed | The board is known. Small gaps, such as a set-up or a tie, are filled by a stated ruling. |
| reconstructed | The board was only a picture. This one fits the text, but may differ from the original. |
"""


def gamec(program: str, *arguments: str) -> str:
    return subprocess.run([program, *arguments], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def escaped(text: str) -> str:
    """Text that Markdown shows as it is. Backquotes keep their meaning."""
    return re.sub(r"([\\*|<>\[\]]|\b_|_\b)(?=[^`]*(?:`[^`]*`[^`]*)*$)", r"\\\1", text)


def table(heading: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def proven_values() -> dict[str, str]:
    """From the rows of solved.md that name a game alone, and so with its default options."""
    text = SOLVED.read_text(encoding="utf-8") if SOLVED.exists() else ""
    values: dict[str, str] = {}
    for game, value in re.findall(
        r"(?m)^\| `([a-z0-9-]+)`[^|`]*\| ([^|]*?\b(?:wins?|draw)\b[^|]*?) \|", text
    ):
        values.setdefault(game, value)
    return values


def summary(games: list[Game]) -> str:
    rows = [
        [
            f"[{game['id']}](#{game['id']})",
            escaped(", ".join(game["names"])),
            str(len(game["players"])),
            str(len(game["cells"])),
            game["fidelity"],
            game["proven"],
        ]
        for game in games
    ]
    return table(["game", "names", "players", "cells", "fidelity", "with best play"], rows)


def assumptions(game: Game, first_made_by: dict[str, str]) -> list[str]:
    """What an earlier game of the family also assumed is only pointed to."""
    own = [text for text in game["assumed"] if text not in first_made_by]
    earlier = dict.fromkeys(first_made_by[text] for text in game["assumed"] if text in first_made_by)
    first_made_by.update(dict.fromkeys(own, game["id"]))
    items = [f"- What it shares with [{other}](#{other})." for other in earlier]
    items += [f"- {escaped(text)}" for text in own]
    return ["Assumed:", "\n".join(items)] if items else []


def entry(game: Game, first_made_by: dict[str, str]) -> list[str]:
    path = Path(game["path"]).relative_to(ROOT).as_posix()
    facts = [escaped(", ".join(game["names"])), f"*{game['fidelity']}*", f"[rule file](../{path})"]
    if game["proven"]:
        facts.append(f"[with best play](solved.md): {game['proven']}")
    parts = [f"### {game['id']}", " · ".join(filter(None, facts))]
    parts.append(f'<img src="boards/{game["id"]}.svg" alt="The first position" height="220">')
    parts += map(escaped, f"{game['english']}\n{game['chinese']}".splitlines())
    if game["options"]:
        rows = [
            [f"`{option['name']}`", *(escaped(option[key]) for key in ("allowed", "default", "about"))]
            for option in game["options"]
        ]
        parts.append(table(["option", "values", "default", "meaning"], rows))
    parts += assumptions(game, first_made_by)
    if game["sources"]:
        parts.append(f"Sources: {escaped('; '.join(game['sources']))}")
    return parts


def catalogue(program: str) -> dict[Path, str]:
    """The content of each file."""
    files, games, proven = {}, [], proven_values()
    for listed in json.loads(gamec(program, "list", "--json")):
        shown = json.loads(gamec(program, "show", listed["path"], "--json"))
        games.append(listed | shown | {"proven": proven.get(listed["id"], "")})
        files[PICTURES / f"{listed['id']}.svg"] = gamec(program, "show", listed["path"], "--svg")
    # The game that a family is named after comes first.
    games.sort(key=lambda game: (game["example"], game["family"], game["id"] != game["family"], game["id"]))
    families = [(name, list(group)) for name, group in itertools.groupby(games, lambda game: game["family"])]
    contents = [[f"[{name}](#the-{name}-folder)", str(len(members))] for name, members in families]
    parts = [INTRODUCTION.rstrip(), table(["family", "games"], contents)]
    for name, members in families:
        parts += [f"## The {name} folder", summary(members)]
        first_made_by: dict[str, str] = {}
        for game in members:
            parts += entry(game, first_made_by)
    return files | {PAGE: "\n\n".join(parts) + "\n"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gamec")
    parser.add_argument(
        "--check", action="store_true", help="change nothing, and fail if anything would change"
    )
    arguments = parser.parse_args()
    files = catalogue(arguments.gamec)
    stale = [path for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text]
    spare = [path for path in PICTURES.glob("*.svg") if path not in files]
    if arguments.check:
        for path in stale + spare:
            print(f"{path.relative_to(ROOT)} is out of date; run ./dev catalogue", file=sys.stderr)
        return 1 if stale or spare else 0
    PICTURES.mkdir(exist_ok=True)
    for path in stale:
        path.write_text(files[path], encoding="utf-8")
    for path in spare:
        path.unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
