"""Moves and positions in their players' notations. The expected texts follow each notation's own standard."""

from tests.support import gamec

XIANGQI = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"


def meant(game, typed, *flags):
    """The own text of each move, or its error."""
    answers = gamec.play(game, typed, "--interpret", *flags)[1:]
    return [answer.get("error") or answer["last_move"] for answer in answers]


def each_meant(game, position, typed):
    lines = [line for move in typed for line in (f":position {position}", move)]
    return dict(zip(typed, meant(game, lines)[1::2], strict=True))


def movetext(game, moves, *flags, style=""):
    record = gamec.play(game, [*moves, f":record {style}"], "--interpret", *flags)[-1]["message"]
    return " ".join(record.split("\n\n")[1].split())


def own_position(game, moves, *flags):
    return gamec.play(game, [*moves, ":position"], "--interpret", *flags)[-1]["message"].split("\n")[1]


class San(gamec.TestCase):
    def test_the_ways_that_people_write_one_move(self):
        position = "r3k3/1P6/8/3pP3/8/2n5/1P1B4/R3K1NR w KQq d6 0 1"
        expected = {
            "Nf3": "g1-f3", "Ngf3": "g1-f3", "Ng1-f3": "g1-f3", "♘f3": "g1-f3", "nf3": "g1-f3", "Ｎｆ３": "g1-f3",
            "Nf3!?": "g1-f3", "bxc3": "b2-c3", "bc3": "b2-c3", "Bxc3": "d2-c3", "exd6 e.p.": "e5-d6", "E6": "e5-e6",
            "b8=Q+": "b7-b8=queen", "b8N": "b7-b8=knight", "bxa8(R)": "b7-a8=rook", "g1f3": "g1-f3",
        }  # fmt: skip
        self.assertEqual(each_meant("chess", position, list(expected)), expected)

    def test_castling(self):
        expected = {"O-O": "e1-g1", "0-0-0": "e1-c1", "o-o": "e1-g1"}
        self.assertEqual(each_meant("chess", "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", list(expected)), expected)
        self.assertEqual(
            each_meant("chess960", "4k3/8/8/8/8/8/8/1R3KR1 w KQ - 0 1", ["O-O", "O-O-O"]),
            {"O-O": "f1-g1", "O-O-O": "f1-b1"},
        )

    def test_a_refusal_has_its_cause(self):
        said = each_meant(
            "chess", "4k3/8/8/8/1b6/8/3N4/R3K2R w - - 0 1", ["Nf3", "Rd1", "Qd1", "O-O", "Rf8", "b1c3"]
        )
        self.assertIn("rule `king_safety`", said["Nf3"])
        self.assertEqual(said["Rd1"], "a1-d1")
        self.assertIn("white has no queen", said["Qd1"])
        self.assertIn("rule `castle`", said["O-O"])
        self.assertIn("cannot be reached", said["Rf8"])
        self.assertIn("could be", each_meant("chess", "4k3/8/8/8/8/8/4K3/R6R w - - 0 1", ["Rd1"])["Rd1"])

    def test_two_cells_in_small_letters_are_never_a_bishop(self):
        self.assertIn(
            "not a legal move", each_meant("chess", "4k3/p7/8/8/8/8/8/4BK2 w - - 0 1", ["b1c3"])["b1c3"]
        )

    def test_the_least_that_tells_a_move_is_written(self):
        # The three queens of the PGN standard's hardest case, and a knight that is pinned.
        queens = ["--position", "8/8/1k6/8/4Q2Q/8/8/K6Q w - - 0 1"]
        for move, text in ("h4-e1", "Qh4e1"), ("e4-e1", "Qee1"), ("h1-e1", "Q1e1"), ("h4-d8", "Qd8+"):
            self.assertEqual(movetext("chess", [move], *queens), f"1. {text} *")
        self.assertEqual(
            movetext("chess", ["g1-e2"], "--position", "4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 9"), "9. Ne2 *"
        )
        self.assertEqual(movetext("chess", ["f2-f3", "e7-e5", "g2-g4", "d8-h4"]), "1. f3 e5 2. g4 Qh4# 0-1")

    def test_drops(self):
        moves = ["e4", "d5", "exd5", "Qxd5", "@e4", "P@e6"]
        self.assertEqual(meant("crazyhouse", moves)[-2:], ["e4=pawn", "e6=pawn"])
        self.assertEqual(movetext("crazyhouse", moves), "1. e4 d5 2. exd5 Qxd5 3. P@e4 P@e6 *")

    def test_a_variant_inherits_what_still_fits(self):
        rules = self.write(
            "camels.game",
            """game "camels" extends "chess"
            piece camel "L" with moves = leap(3, 1)
            drop castle
            rule more after setup: put camel on d3""",
        )
        self.assertEqual(gamec.run("check", rules).stderr, "")
        self.assertEqual(movetext(rules, ["Le6", "fxe6"]), "1. Le6 fxe6 *")

    def test_a_variant_that_no_notation_fits_still_plays(self):
        rules = self.write(
            "wide.game",
            """game "wide" extends "xiangqi"
            piece wall
            replace board with_diagonals(points(11, 10))
            replace setup { put general on e1; put black general on d10; put neutral wall on k5 }
            replace define pattern(kind) = orthogonal[not mine]""",
        )
        self.assertEqual(gamec.run("check", rules).stderr, "")
        self.assertEqual(meant(rules, ["e1e2"]), ["e1-e2"])


class Xiangqi(gamec.TestCase):
    OPENING = ("h3-e3", "h10-g8", "h1-g3", "i10-h10", "f1-e2", "c10-e8", "i1-i2", "h8-h4")

    def test_each_notation_is_read_and_written(self):
        for style, text in {
            "chinese": "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 3. 仕四进五 象３进５ 4. 车一进一 炮８进４ *",
            "wxf": "1. C2.5 H8+7 2. H2+3 R9.8 3. A4+5 E3+5 4. R1+1 C8+4 *",
            "iccs": "1. h2e2 h9g7 2. h0g2 i9h9 3. f0e1 c9e7 4. i0i1 h7h3 *",
        }.items():
            with self.subTest(style):
                self.assertEqual(movetext("xiangqi", self.OPENING, style=style), text)
                typed = [word for word in text.split()[:-1] if not word.endswith(".")]
                self.assertEqual(tuple(meant("xiangqi", typed)), self.OPENING)

    def test_other_spellings(self):
        self.assertEqual(
            meant("xiangqi", ["砲二平五", "馬8進7", "n2+3", "R9=8", "傌八进七"]), [*self.OPENING[:4], "b1-c3"]
        )

    def test_pieces_on_one_column(self):
        position = "3k5/9/2P3P2/2P3P2/9/4R4/9/4RA3/9/4KA3 w"
        expected = {
            "前车进一": "e5-e6", "后车平八": "e3-b3", "R-+1": "e3-e4", "+R.1": "e5-i5", "仕四进五": "f1-e2",
            "仕四退五": "f3-e2", "一兵平四": "g8-f8", "四兵平八": "c7-b7", "后七平六": "c7-d7", "Pc+1": "c8-c9",
        }  # fmt: skip
        self.assertEqual(each_meant("xiangqi", position, list(expected)), expected)
        for text in "前车进一", "仕四退五", "四兵平八":
            self.assertEqual(movetext("xiangqi", [expected[text]], "--position", position), f"1. {text} *")
        self.assertIn("could be", each_meant("xiangqi", position, ["车五进一"])["车五进一"])

    def test_the_first_move_without_a_dash_settles_the_rows(self):
        # With chariots on a1 and a2 both readings of `a1b1` are legal.
        start = ["--position", "3k5/9/9/9/9/9/9/9/R8/R3K4 w"]
        self.assertEqual(
            meant("xiangqi", ["e0f0", "d9d8", "a1b1", "d9-d10"], *start)[2:], ["a2-b2", "d9-d10"]
        )
        self.assertEqual(meant("xiangqi", ["e1-f1", "d10d9", "a1b1"], *start)[2], "a1-b1")
        self.assertIn("not a legal move", meant("xiangqi", ["b3e3", "b10c8", "h2e2"])[2])
        self.assertIn("not a legal move", meant("xiangqi", ["h2-e2"])[0])

    def test_a_hobbled_horse_is_explained(self):
        self.assertIn("f2 cannot be reached from h1", meant("xiangqi", ["马二进四"])[0])


class Draughts(gamec.TestCase):
    def test_the_numbers_of_the_squares(self):
        self.assertEqual(
            meant("international-draughts", ["32-28", "19-23", "28x19"]), ["d4-e5", "g7-f6", "e5-g7"]
        )
        self.assertEqual(meant("english-draughts", ["11-15", "22-18", "15x22"]), ["c3-d4", "f6-e5", "d4-f6"])

    def test_a_short_capture_needs_its_landings_only_to_tell_it(self):
        said = each_meant("english-draughts", "B:W14,15,22,23:B10", ["10x26", "10x19x26", "10x17x26"])
        self.assertIn("could be", said["10x26"])
        self.assertEqual((said["10x19x26"], said["10x17x26"]), ("e3-c5-e7", "e3-g5-e7"))
        self.assertEqual(
            movetext("english-draughts", ["10x26"], "--position", "B:W15,23,32:B10"), "1. 10x26 *"
        )


class Positions(gamec.TestCase):
    def test_the_standard_texts_of_the_start(self):
        for game, text in {
            "xiangqi": XIANGQI,
            "shogi": "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
            "crazyhouse": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1",
            "english-draughts": "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12",
        }.items():
            self.assertEqual(own_position(game, []), text)

    def test_other_spellings_of_a_position(self):
        for game, given, usual in (
            ("xiangqi", "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r", XIANGQI),
            ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/pNP b - - 0 7", "4k3/8/8/8/8/8/8/Q~3K3[NPp] b - - 0 7"),
            ("chess960", "rr2k2r/8/8/8/8/8/8/RR2K2R w KBq - 0 1", "rr2k2r/8/8/8/8/8/8/RR2K2R w HBa - 0 1"),
            ("shogi", "4k4/9/9/9/4+r4/9/9/9/K8 w 12Pb2S 30", "4k4/9/9/9/4+r4/9/9/9/K8 w 2S12Pb 30"),
            ("international-draughts", "W:B1-3, K7:WK50,31.", "W:W31,K50:B1,2,3,K7"),
        ):
            self.assertEqual(own_position(game, [], "--position", given), usual)

    def test_published_counts(self):
        # From the Chess Programming Wiki's pages of perft results for xiangqi and Chess960, and from the shogi
        # position with the most moves that is known.
        for game, position, depth, count in (
            ("xiangqi", "r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w - - 0 1", 2, 1128),
            ("chess960", "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w KQkq - 2 9", 2, 528),
            ("shogi", "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1", 1, 593),
        ):
            self.assertEqual(
                gamec.output("perft", game, depth, "--position", position, "--interpret"), f"{count}\n"
            )

    def test_a_promoted_piece_is_taken_as_a_pawn(self):
        self.assertIn(
            "[p]", own_position("crazyhouse", ["Kxd8"], "--position", "3Q~k3/8/8/8/8/8/8/4K3[] b - - 0 1")
        )

    def test_bad_positions(self):
        for game, position, cause in (
            ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[K] w - - 0 1", "cannot hold `king`"),
            ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b 2 1", "no piece after it"),
            ("chess960", "4k3/8/8/8/8/8/8/R3K3 w K - 0 1", "no rook on the side"),
            ("english-draughts", "B:W33:B1", "from 1 to 32"),
        ):
            self.assert_refused(gamec.run("show", game, "--position", position), 2, cause)
