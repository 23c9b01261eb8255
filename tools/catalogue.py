"""Writes the catalogue in docs/, in each language, and its pictures, from the rule files. Use it through `./dev catalogue`."""

import argparse
import gettext
import itertools
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PICTURES = ROOT / "docs" / "boards"
SOLVED = ROOT / "docs" / "solved.md"

Game = dict[str, Any]

INTRODUCTIONS = {
    "en": """\
# Catalogue

[中文](catalogue.zh.md)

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
""",
    "zh": """\
# 棋库目录

[English](catalogue.md)

<!-- 本页由 ./dev catalogue 根据规则文件生成。要修改请改规则文件。 -->

这里是 gamec 自带的全部游戏，中文由模型撰写。`gamec play 棋名` 开始对局，`gamec show 棋名` 显示它的条目；棋名可以是中文名，
也可以是标识。`-D 名字=值` 设置选项。变体沿用它所依据的游戏或棋类的假定，这些假定只在第一次出现的地方列出。

民间棋类资料中的插图已经遗失，所以每种棋都标明了可靠程度：

| 可靠程度 | 含义 |
| --- | --- |
| 有据可查 | 原文或所引的公开资料确定了棋盘、摆法和走法。 |
| 略有补全 | 棋盘已知。摆法、平局等细节有缺，按写明的假定补全。 |
| 棋盘复原 | 棋盘原来只有插图。这里的棋盘符合文字，但可能与原图不同。 |
""",
}

# gamec's own catalogue has the families and the labels. These are the words of this page alone.
CHINESE = {
    "game": "游戏",
    "names": "名称",
    "players": "人数",
    "cells": "格数",
    "fidelity": "可靠程度",
    "with best play": "双方最佳着法下",
    "family": "棋类",
    "games": "数目",
    "option": "选项",
    "values": "取值",
    "default": "默认",
    "meaning": "含义",
    "rule file": "规则文件",
    "draw": "和棋",
    "[with best play](solved.md): {}": "[双方最佳着法下](solved.md)（英文）：{}",
    "{} wins in {}": "{}在 {} 步内获胜",
    "The {} folder": "{}",
    "The first position": "初始局面",
    "What it shares with {}.": "与 {} 相同的假定。",
    "Assumed:": "假定：",
    "Sources: {}": "出处：{}",
}


def gamec(program: str, *arguments: str) -> str:
    return subprocess.check_output([program, *arguments], encoding="utf-8", env=os.environ | {"LC_ALL": "C"})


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


class Page:
    def __init__(self, language: str, program: str) -> None:
        self.language = language
        self.own_words = CHINESE if language == "zh" else {}
        self.messages = gettext.NullTranslations()
        if language != "en":
            with (Path(program).parent / "lib" / "gamec" / "locale" / f"{language}.mo").open("rb") as file:
                self.messages = gettext.GNUTranslations(file)

    def say(self, words: str, *arguments: str) -> str:
        return self.own_words.get(words, words).format(*arguments)

    def table(self, heading: list[str], rows: list[list[str]]) -> str:
        return table([self.say(word) for word in heading], rows)

    def translated(self, game: Game) -> Game:
        own = game["translations"].get(self.language, {})
        options = [
            option
            | {"about": self.messages.gettext(own.get("options", {}).get(option["name"], option["about"]))}
            for option in game["options"]
        ]
        proven = self.say(game["proven"])
        if won := re.fullmatch(r"(\w+) wins in (\d+)", proven):
            proven = self.say("{} wins in {}", own.get("names", {}).get(won[1], won[1]), won[2])
        return game | {
            "summary": own.get("summary", game["english"]),
            "assumed": own.get("assumed", game["assumed"]),
            "sources": own.get("sources", game["sources"]),
            "fidelity": self.messages.pgettext("a fidelity", game["fidelity"]),
            "options": options,
            "proven": proven,
        }

    def summary(self, games: list[Game]) -> str:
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
        return self.table(["game", "names", "players", "cells", "fidelity", "with best play"], rows)

    def assumptions(self, game: Game, first_made_by: dict[str, str]) -> list[str]:
        """What an earlier game of the family also assumed is only pointed to."""
        own = [text for text in game["assumed"] if text not in first_made_by]
        earlier = dict.fromkeys(first_made_by[text] for text in game["assumed"] if text in first_made_by)
        first_made_by.update(dict.fromkeys(own, game["id"]))
        items = [self.say("What it shares with {}.", f"[{other}](#{other})") for other in earlier]
        items += map(escaped, own)
        return [self.say("Assumed:"), "\n".join(f"- {item}" for item in items)] if items else []

    def entry(self, game: Game, first_made_by: dict[str, str]) -> list[str]:
        path = Path(game["path"]).relative_to(ROOT).as_posix()
        facts = [
            escaped(", ".join(game["names"])),
            f"*{game['fidelity']}*",
            f"[{self.say('rule file')}](../{path})",
        ]
        if game["proven"]:
            facts.append(self.say("[with best play](solved.md): {}", game["proven"]))
        parts = [f"### {game['id']}", " · ".join(filter(None, facts))]
        parts.append(
            f'<img src="boards/{game["id"]}.svg" alt="{self.say("The first position")}" height="220">'
        )
        parts += map(escaped, game["summary"].splitlines())
        if game["options"]:
            rows = [
                [f"`{option['name']}`", *(escaped(option[key]) for key in ("allowed", "default", "about"))]
                for option in game["options"]
            ]
            parts.append(self.table(["option", "values", "default", "meaning"], rows))
        parts += self.assumptions(game, first_made_by)
        if game["sources"]:
            parts.append(self.say("Sources: {}", escaped("; ".join(game["sources"]))))
        return parts

    def text(self, games: list[Game]) -> str:
        contents, parts = [], []
        for family, group in itertools.groupby(games, lambda game: game["family"]):
            members = [self.translated(game) for game in group]
            name = self.messages.pgettext("a family of games", family)
            heading = self.say("The {} folder", name)
            anchor = re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower()
            contents.append([f"[{name}](#{anchor})", str(len(members))])
            parts += [f"## {heading}", self.summary(members)]
            first_made_by: dict[str, str] = {}
            for game in members:
                parts += self.entry(game, first_made_by)
        opening = [INTRODUCTIONS[self.language].rstrip(), self.table(["family", "games"], contents)]
        return "\n\n".join(opening + parts) + "\n"


def catalogue(program: str) -> dict[Path, str]:
    """The content of each file."""
    files, games, proven = {}, [], proven_values()
    for listed in json.loads(gamec(program, "list", "--json")):
        shown = json.loads(gamec(program, "show", listed["path"], "--json"))
        games.append(listed | shown | {"proven": proven.get(listed["id"], "")})
        files[PICTURES / f"{listed['id']}.svg"] = gamec(program, "show", listed["path"], "--svg")
    # The game that a family is named after comes first.
    games.sort(key=lambda game: (game["example"], game["family"], game["id"] != game["family"], game["id"]))
    for language in INTRODUCTIONS:
        name = "catalogue.md" if language == "en" else f"catalogue.{language}.md"
        files[ROOT / "docs" / name] = Page(language, program).text(games)
    return files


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
