"""PGN, PDN, SGF and transcripts, as people have them and as other programs read them."""

import json
import random
import shutil
import subprocess
import unittest

from tests.support import gamec

PGN_EXTRACT, GNUGO = (
    shutil.which(name) or shutil.which(name, path="/usr/games") for name in ("pgn-extract", "gnugo")
)

ANNOTATED = """From: a mailing list

[Event "Club \\"open\\" night"]
[White "Réti"]
[Black "王"]
[Result "1-0"]

{An opening (with brackets; and more)} 1.e4 $1 e5!? (1... c5 {or} (1... e6) 2. Nf3) 2. Qh5 ; risky
% a line for another program
2...Nc6 3. Bc4 +- Nf6?? 4. Qxf7# 1-0

[Event "Second"]

1. d4 d5
[Event "Third"]
[SetUp "1"]
[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"]
40... Kd7 41. e4 *
"""


def pieces(answer, owner):
    return sorted(cell for cell, piece in answer["board"].items() if piece["owner"] == owner)


class RecordCase(gamec.TestCase):
    def load(self, path, *flags, lines=()):
        text = gamec.output(
            "play", *flags, "--json", "--load", path, stdin="".join(f"{line}\n" for line in lines)
        )
        return json.loads(text.splitlines()[-1])

    def refusal(self, name, text, *flags):
        done = gamec.run("play", *flags, "--json", "--load", self.write(name, text))
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        return done.stderr

    def random_game(self, game, name, length, *flags):
        """Saves one, and returns its last answer."""
        lots = random.Random(name)
        with gamec.Conversation(game, *flags) as talk:
            now = talk.start
            for _ in range(length):
                now = talk.ask(lots.choice(now["moves"])) if now["moves"] else now
            self.assertNotIn("error", talk.ask(f":save {self.folder / name}"))
        return now


class Pgn(RecordCase):
    def test_a_file_as_people_save_it(self):
        for encoding, line_end in ("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r"):
            with self.subTest(encoding, line_end=line_end):
                path = self.folder / "games.pgn"
                path.write_bytes(ANNOTATED.replace("\n", line_end).encode(encoding))
                self.assertEqual(gamec.output("replay", path), "3 replayed, 0 refused\n")
        first = self.load(path)
        self.assertEqual((first["last_move"], first["end"]), ("h5-f7", "checkmate"))
        self.assertEqual(self.load(f"{path}#2")["last_move"], "d7-d5")
        self.assertEqual(pieces(self.load(f"{path}#3"), "white"), ["e1", "e4"])
        self.assertIn("game 1 (Réti - 王) of 3", gamec.run("show", "--load", path).stderr)
        self.assertIn("has no game 4", gamec.run("show", "--load", f"{path}#4").stderr)

    def test_chinese_encodings(self):
        for encoding, moves in (
            ("gbk", "1. 炮二平五 马８进７ 2. 马二进三 车９平８ {中炮对屏风马，红方先手}"),
            ("big5", "1. 炮二平五 馬８進７ 2. 馬二進三 車９平８ {中炮對屏風馬，紅方先手}"),
        ):
            path = self.folder / "x.pgn"
            path.write_bytes(f'[Game "Chinese Chess"]\n{moves}\n*\n=====\nwww\n'.encode(encoding))
            self.assertEqual(self.load(path)["last_move"], "i10-h10")

    def test_the_tags_or_the_moves_name_the_game(self):
        for text, last in (
            ('[Variant "Crazyhouse"]\n1. e4 d5 2. exd5 Qxd5 3. @e4', "e4=pawn"),
            ("1. C2=5 H8+7", "h10-g8"),
            ("1.e4 d60-1", "d7-d6"),
            ('[Format "ICCS"]\n1. H2-E2 H9-G7', "h10-g8"),
            ('[Variant "xiangqi"]\n1. Ch4 Hc7', "b10-c8"),
            ("1. 32 - 28 19-23 2. 28x 19 2-0", "e5-g7"),
            ('[GameType "21"]\n1. 11-15 {book} 22-18', "f6-e5"),
            ('[Result "3-3"]\n1. F5 D6 3-3', "d6"),
        ):
            with self.subTest(text):
                self.assertEqual(self.load(self.write("a.txt", text))["last_move"], last)

    def test_a_refusal_names_the_game_the_move_and_the_rule(self):
        text = '[White "A"]\n\n1. e4 *\n\n[White "B"]\n[Black "C"]\n\n1. e4 f5\n2. Qh5+ a6 *\n'
        done = gamec.run("replay", self.write("two.pgn", text))
        self.assertEqual((done.returncode, done.stdout), (1, "1 replayed, 1 refused\n"))
        for part in "two.pgn:9: game 2 (B - C)", "move 2 of black: `a6`", "rule `king_safety`":
            self.assertIn(part, done.stderr)

    def test_a_slip_is_not_taken_for_another_game(self):
        self.assertIn("as chess, move 2 of white", self.refusal("a.pgn", "1. e4 e5 2. Qg3"))

    def test_damaged_and_foreign_files(self):
        for text, cause in (
            ("1. e4 {unfinished\ne5", "a.pgn:1: game 1: a comment starts here"),
            ("1. e4\n(1. d4 d5", "a.pgn:2: game 1: a variation starts here"),
            ('[White "A]\n1. e4', "is not a tag"),
            ('[Variant "Atomic"]\n1. e4', "with Variant `Atomic`"),
            ('[FEN "8/8 w"]\n1. e4', "its first position does not fit"),
            ("1. f3 e5 2. g4 Qh4 3. a3", "after the end of the game (rule `checkmate`"),
            ("1. " + "Nf3 Nf6 Ng1 Ng8 " * 5001, "at most 20000 moves"),
            ("1. e4 -- 2. d4", "`--` is a null move"),
            ("1. *\n" * 200_001, "at most 200000 games"),
            ("", "holds no game"),
        ):
            with self.subTest(cause):
                self.assertIn(cause, self.refusal("a.pgn", text))

    def test_a_refused_record_leaves_the_game_in_play(self):
        answers = gamec.play("chess", ["d4", f":load {self.write('a.pgn', '1. e4 e4')}", "d5"])
        self.assertIn("error", answers[2])
        self.assertIn("d4", answers[3]["board"])

    def test_play_past_a_draw_that_nobody_claimed(self):
        path = self.write("a.pgn", "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *")
        self.assertEqual(self.load(path)["player"], "black")
        self.assertIn(
            "threefold_repetition", self.refusal("a.pgn", path.read_text(), "chess", "-D", "draws=true")
        )

    def test_a_result_is_a_resignation_unless_the_record_says_otherwise(self):
        self.assertEqual(self.load(self.write("a.pgn", "1. e4 1-0"))["resigned"], "black")
        self.assertIsNone(
            self.load(self.write("a.pgn", '[Termination "Time forfeit"]\n1. e4 1-0'))["winners"]
        )

    def test_saving_keeps_the_names_and_never_loses_the_file_that_was_read(self):
        path = self.write("games.pgn", ANNOTATED)
        self.load(path, lines=[f":save {path}"])
        self.assertEqual((self.folder / "games.pgn.~1~").read_text(encoding="utf-8"), ANNOTATED)
        self.assertEqual(
            path.read_text(encoding="utf-8"),
            '[Event "Club \\"open\\" night"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "Réti"]\n'
            '[Black "王"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n',
        )

    def test_a_saved_game_of_our_own_may_have_any_name(self):
        path = self.write("old.pgn", "gamec saved game 1\ngame: hex\nmoves:\n1. a1\n")
        self.assertEqual(self.load(path)["last_move"], "a1")
        self.assertIn("declares no notation for PGN", self.load(path, lines=[f":save {path}"])["error"])

    @unittest.skipUnless(PGN_EXTRACT, "needs pgn-extract")
    def test_pgn_extract_writes_the_same_moves(self):
        for game, flags in ("chess", []), ("chess960", ["-D", "number=3"]):
            for number in gamec.sample(range(3)):
                path = self.folder / f"{game}{number}.pgn"
                self.random_game(game, path.name, 200, *flags)
                done = subprocess.run(
                    [PGN_EXTRACT, "-s", path], capture_output=True, encoding="utf-8", check=True
                )
                self.assertEqual(done.stderr, "")
                self.assertEqual(
                    done.stdout.split("\n\n")[1].split(), path.read_text().split("\n\n")[1].split()
                )


class Sgf(RecordCase):
    def test_size_komi_handicap_and_the_main_line(self):
        text = "(;FF[4]GM[1]SZ[7]KM[0.5]HA[2]RU[Japanese]C[a \\] (;B[aa\\])]AB[ce][ec]\n;W[cc](;B[ee];W[])(;B[aa]))"
        now = self.load(self.write("a.sgf", text), lines=[f":save {self.folder / 'a.txt'}"])
        self.assertEqual((pieces(now, "black"), pieces(now, "white")), (["c3", "e3", "e5"], ["c5"]))
        self.assertEqual((now["player"], now["last_move"]), ("black", "pass"))
        for option in "size = 7", "komi = 1", "scoring = territory":
            self.assertIn(option, (self.folder / "a.txt").read_text())

    def test_older_and_stranger_habits(self):
        for text, black, player in (
            ("Subject: game\n(\n;GaMe[1]SiZe[9];Black[aa];White[tt];Black[ii])", ["a9", "j1"], "white"),
            ("(;SZ[9]AB[aa:bb]AE[ab]PL[B])", ["a9", "b8", "b9"], "black"),
            ("(;SZ[9]HA[2];B[cg];B[gc];W[ee])", ["c3", "g7"], "black"),
            ("(;SZ[9]HA[2];W[ee])", ["c3", "g7"], "black"),
            ("(;SZ[9];B[aa];W[];B[];W[ee];B[bb])", ["a9", "b8"], "white"),
            ("(;GM[4]SZ[15];B[hh];W[aa];B[ih])", ["h8", "i8"], "white"),
        ):
            with self.subTest(text):
                now = self.load(self.write("a.sgf", text))
                self.assertEqual((pieces(now, "black"), now["player"]), (black, player))

    def test_komi_as_servers_write_it(self):
        for written, halves in ("6.50", 13), ("-3", -6), ("3.75", 15), ("375", 15), ("650", 13), ("5,5", 11):
            self.assertEqual(
                self.load(self.write("a.sgf", f"(;SZ[5]KM[{written}])"))["scores"]["white"], halves
            )

    def test_refusals(self):
        for text, cause in (
            (
                "(;SZ[5];B[ba];W[ee];B[ab]\n;W[aa])",
                "a.sgf:2: game 1: as go, move 4: `a5` is not a legal move",
            ),
            ("(;SZ[5];B[ba];W[ee];B[ab];W[aa])", "rule `suicide`"),
            ("(;SZ[5];B[zz])", "`zz` is not a point"),
            ("(;SZ[5];B[aa];AE[aa])", "`AE` changes the board after a move"),
            ("(;SZ[5]KM[six])", "its KM is `six`"),
            ("(;SZ[40])", "the option `size` cannot be `40`"),
            ("(;GM[6])", "with GM `6`"),
            ("(;SZ[5];B[aa]", "the file ends before"),
            ("e4", "holds no game"),
        ):
            with self.subTest(cause):
                self.assertIn(cause, self.refusal("a.sgf", text))
        self.assertIn("its board is `5`", self.refusal("a.sgf", "(;SZ[5];B[aa])", "go", "-D", "size=9"))

    @unittest.skipUnless(GNUGO, "needs GNU Go")
    def test_gnu_go_sets_up_the_same_board(self):
        start = ["-D", "size=9", "--position", "turn white; black stone on c3 g7"]
        now = self.random_game("go", "a.sgf", 70, *start)
        lines = f"loadsgf {self.folder / 'a.sgf'}\nlist_stones black\nlist_stones white\nget_komi\n"
        done = subprocess.run(
            [GNUGO, "--mode", "gtp"], input=lines, capture_output=True, encoding="utf-8", check=True
        )
        answers = [sorted(answer.lower().split()[1:]) for answer in done.stdout.split("\n\n")]
        self.assertEqual(answers[1:4], [pieces(now, "black"), pieces(now, "white"), ["7.5"]])


class EveryFormat(RecordCase):
    def test_passes_that_a_transcript_leaves_out(self):
        # After these eight moves Black has none, so White moves twice.
        path = self.write("a.txt", "d3c3b3b2f5a3a1c1e3\nF5 D6\n")
        self.assertEqual(gamec.output("replay", path, "--print"), "d3c3b3b2f5a3a1c1e3\nf5d6\n")
        self.assertIn("pass", self.load(path, lines=[":history"])["message"])

    def test_what_is_saved_is_loaded(self):
        for game, name, *flags in gamec.sample(
            [
                ("xiangqi", "a.pgn"),
                ("crazyhouse", "b.pgn"),
                ("capablanca", "c.pgn", "-D", "draws=false"),
                ("chess960", "d.pgn", "-D", "shuffled=true"),
                ("international-draughts", "e.pdn"),
                ("english-draughts", "f.pdn"),
                ("reversi", "g.transcript"),
                ("capture-go", "h.sgf"),
                ("tibetan-go", "i.sgf"),
                ("gomoku", "j.sgf"),
            ]
        ):
            with self.subTest(game):
                self.assertEqual(self.random_game(game, name, 120, *flags), self.load(self.folder / name))

    def test_a_format_that_cannot_hold_a_game_is_refused(self):
        answer = gamec.play("omino-go", ["a1-b1", f":save {self.folder / 'a.sgf'}"], "-D", "size=5")[-1]
        self.assertIn("SGF cannot hold all of this game", answer["error"])
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_record_shows_no_secret(self):
        self.assertIn("hidden", gamec.play("phantom-go", ["e5", ":view white", ":record"])[-1]["error"])
