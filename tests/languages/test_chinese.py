"""What a Chinese reader meets, and what stays the same for programs."""

import contextlib
import json
import os
import pty
import re
import subprocess
import unicodedata

from tests.diagnostics import test_golden as golden
from tests.support import chinese, gamec


class Choice(gamec.TestCase):
    def test_the_first_variable_that_is_set_decides(self):
        plain = {name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG"))}
        for variables, is_chinese in [
            ({"LANG": "zh_CN.UTF-8"}, True),
            ({"LANG": "zh_SG", "LC_ALL": ""}, True),
            ({"LANG": "en_US.UTF-8", "LC_ALL": "zh_CN.UTF-8"}, True),
            ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "zh"}, True),
            ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, False),
            ({"LANG": "xx_YY.UTF-8"}, False),
            ({"LANG": "../locale/zh"}, False),
            ({}, False),
        ]:
            said = gamec.run("perft", env=plain | variables).stderr
            self.assertEqual(bool(chinese.CHINESE.search(said)), is_chinese, variables)

    def test_what_programs_read_does_not_change(self):
        broken = self.write("broken.game", 'game "broken" extends "go"\ndefine x = emtpy\n')
        for arguments, typed in [
            (["check", broken, "--json"], ""),
            (["show", "xiangqi", "--json"], ""),
            (["play", "xiangqi", "--json"], "b1-d2\n:why b1-c3\nb1-c3\n:resign\n"),
            (["gtp", "go", "-D", "size=5"], "play b a1\nplay w a1\nshowboard\n"),
            (["build", "kalah", "--emit", "model"], ""),
            (
                ["build", "tic-tac-toe", "--emit", "html", "-o", "-"]
                if gamec.MAKES_PAGES
                else ["perft", "hex", "1"],
                "",
            ),
        ]:
            ours, theirs = gamec.run(*arguments, stdin=typed), chinese.run(*arguments, stdin=typed)
            self.assertEqual((ours.returncode, ours.stdout), (theirs.returncode, theirs.stdout), arguments)
        self.assertRegex(chinese.run("check", broken).stderr, r"broken.game:2:12: error: .* \[unknown-name\]")
        self.assertRegex(chinese.run("test", "tic-tac-toe").stdout, r"\n\d+ passed, 0 failed\n$")

    def test_a_game_is_saved_alike_and_its_words_can_be_typed(self):
        files = [self.folder / "english", self.folder / "chinese"]
        gamec.output("play", "go", "-D", "size=5", stdin=f"a1\npass\n:resign black\n:save {files[0]}\n")
        chinese.run("play", "go", "-D", "size=5", stdin=f"a1\n虚着\n:resign 黑方\n:save {files[1]}\n")
        self.assertEqual(files[1].read_bytes(), files[0].read_bytes())


class NoEnglish(gamec.TestCase):
    def assert_chinese(self, *arguments, **more):
        done = chinese.run(*arguments, cwd=self.folder, **more)
        said = done.stdout + done.stderr
        self.assertRegex(said, chinese.CHINESE, arguments)
        self.assertEqual(chinese.english_in(said), [], arguments)
        return done

    def test_in_help(self):
        commands = re.findall(r"(?m)^  ([a-z]+) ", self.assert_chinese("--help").stdout)
        self.assertIn("lsp", commands)
        for command in commands:
            self.assert_chinese(command, "--help")

    def test_in_diagnostics(self):
        cases = [
            case for page in golden.PAGES for case in golden.CASE.findall(page.read_text(encoding="utf-8"))
        ]
        for title, files, command, _ in gamec.sample(case for case in cases if "×" not in case[1]):
            folder = golden.lay_out(self.folder / title, files)
            said = chinese.run(*command.split(), cwd=folder).stderr
            with self.subTest(title):
                self.assertEqual([words for words in chinese.english_in(said) if words not in files], [])

    def test_on_the_way_to_a_variant_with_tests(self):
        for arguments in (["new", "my-game"], ["new", "我的象棋", "--from", "象棋"]):
            self.assert_chinese(*arguments)
            file = f"{arguments[1]}.game"
            prose = re.findall(r'//.*|"[^"]*"', (self.folder / file).read_text(encoding="utf-8"))
            self.assertEqual(chinese.english_in("\n".join(prose)), [])
            self.assertEqual(self.assert_chinese("test", file).returncode, 0)
            self.assertEqual(chinese.run("fmt", "--check", file, cwd=self.folder).returncode, 0)

    def test_in_reports_and_mistakes(self):
        for line in [
            "list",
            "show 围棋",
            "solve tic-tac-toe",
            "solve pig -D goal=5",
            "analyze tic-tac-toe --games 20",
            "match tic-tac-toe easy random --games 2",
            "study tic-tac-toe --positions 1000",
            "bench tic-tac-toe --seconds 0.01",
            "profile go -D size=5 --seconds 0.05",
            "check --deep tic-tac-toe missing.game",
            "perft go x",
            "perft go 1 -D size=99",
            "perft go 1 --sid 1",
            "play go --load missing",
            "replay missing.pgn",
            "sow",
        ]:
            with self.subTest(line):
                self.assert_chinese(*line.split())

    def test_in_a_game(self):
        lines = ":help|:rules|:moves|a1|a1|z9|:why a1|:why b2|:why|:hint|:seat|:view|:eval mine|:eval x|:history|:undo|:redo"
        lines += "|:position|:record|:save g|:load g|:reload|:sve|b1|a2|b2|a3|:why|c3|:new|:resign"
        self.assert_chinese("play", "tic-tac-toe", stdin=lines.replace("|", "\n"))
        self.assert_chinese(
            "play", "kuhn-poker", "--against", "easy", "--seed", "1", stdin=":moves\n:go\n:go\n:why\n"
        )


class Library(gamec.TestCase):
    def test_every_game_says_what_it_is(self):
        for game in gamec.sample(gamec.all_games()):
            shown = json.loads(gamec.output("show", game, "--json"))
            own = shown["translations"]["zh"]
            options = [words for name, words in own["options"].items() if name != "move_limit"]
            names = [own["names"].get(name, name) for name in shown["players"]]
            with self.subTest(game):
                texts = [own["summary"], *own["assumed"], *options, *names]
                self.assertEqual([text for text in texts if not chinese.CHINESE.search(text)], [])

    def test_every_sentence_has_its_chinese(self):
        for path in [*gamec.ROOT.glob("stdlib/**/*.game"), *gamec.ROOT.glob("examples/*.game")]:
            rules = re.sub(
                r'(?ms)^test "[^\n]*\}$|^test ".*?^\}$|""".*?"""', "", path.read_text(encoding="utf-8")
            )
            comments = re.findall(r"(?m)((?:^ *//.*\n)+) *[^/\s]", rules)
            bare = re.findall(r"(?m)^(?!//).*\n((?:replace )?(?:otherwise )?(?:move|end) \w+)(?!.*//)", rules)
            with self.subTest(path.name):
                self.assertEqual([comment for comment in comments if "[zh]" not in comment] + bare, [])

    def test_a_refusal_gives_the_sentence_of_what_applies(self):
        for game, moves, english, words in [
            ("xiangqi", "b1-d2", "hobbles", "蹩马腿"),
            ("xiangqi", "b3-b8", "screen", "炮架"),
            ("jieqi", "e1-e3", "general", "将帅"),
            ("shogi", "b1-b2", "knight", "桂"),
            ("chess", "g1-g3", "knight", "马"),
            ("go", "a2 j9 b1 a1", "no liberty", "禁着点"),
            ("english-draughts", "a3-a4", "step", "斜"),
        ]:
            typed = moves.replace(" ", "\n")
            for done, wanted in [
                (gamec.run("play", game, stdin=typed), english),
                (chinese.run("play", game, stdin=typed), words),
            ]:
                detail, _, sentence = (done.stdout + done.stderr).rpartition(" — ")
                self.assertIn(wanted, sentence, (game, moves))
                self.assertNotIn("pattern(", detail)

    def test_without_a_sentence_it_gives_the_source(self):
        rules = 'game "mine" extends "tic-tac-toe"\n{}rule edge after every move: require none(b2 and mine)\n'
        for comment, english, words in [
            ("", "`require none(b2 and mine)`", "`require none(b2 and mine)`"),
            ("// Keep out.\n", "— Keep out.", "— Keep out."),
            ("// 不能下在\n// 中间。\n// [en] Keep\n// out.\n", "— Keep out.", "— 不能下在中间。"),
            ("// Not on forward[up]. [zh] 不行。\n", "— Not on forward[up].\n", "— 不行。"),
        ]:
            path = self.write("mine.game", rules.format(comment))
            self.assertIn(english, gamec.output("play", path, stdin="b2\n"))
            self.assertIn(words, chinese.run("play", path, stdin="b2\n").stdout)


class Boards(gamec.TestCase):
    def assert_steady(self, text, game):
        """It then lines up whether the terminal takes an ambiguous character for narrow or for wide."""
        rows = re.findall(r"(?m)^(?:\033\[[\d;]*m| )*\d+\D.*$", text)
        self.assertTrue(rows, game)
        self.assertEqual(
            {one for row in rows for one in row if unicodedata.east_asian_width(one) == "A"}, set(), game
        )

    def test_plain(self):
        for game in ["go", "tic-tac-toe", "xiangqi", "chess", "quoridor", "hex", "shuzi-zhanqi"]:
            self.assert_steady(
                chinese.run("play", game, stdin=":go random\n:go random\n:board\n").stdout, game
            )

    def test_in_colour(self):
        for game in ["go", "tic-tac-toe", "nine-mens-morris", "quoridor", "hex", "shuzi-zhanqi"]:
            ours, theirs = pty.openpty()
            environment = {**chinese.ENVIRONMENT, "TERM": "xterm", "NO_COLOR": ""}
            with subprocess.Popen([gamec.GAMEC, "show", game], stdout=theirs, env=environment):
                os.close(theirs)
                shown = b""
                with contextlib.suppress(OSError):
                    while part := os.read(ours, 4096):
                        shown += part
            os.close(ours)
            self.assertIn(b"\033[48;5;", shown)
            self.assert_steady(shown.decode(), game)

    def test_a_narrow_terminal_can_have_the_glyphs(self):
        environment = {**os.environ, "LC_ALL": "", "LANG": "zh_CN.UTF-8", "LC_CTYPE": "C.UTF-8"}
        self.assertIn("(●)", gamec.output("play", "go", stdin="a1\n", env=environment))
