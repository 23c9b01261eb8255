"""Small rule files at the sizes where native code changes its ways, or needs more than a usual stack."""

import json

from tests.support import gamec

PLACE = "move place { choose at in empty; put stone on at }\n"


class Case(gamec.TestCase):
    def game(self, board, rules):
        return self.write(
            "case.game", f'game "case"\nplayers black, white\nboard {board}\npiece stone\n{rules}\n'
        )

    def assert_perft(self, path, depth, count):
        for engine in gamec.ENGINES:
            self.assertEqual(gamec.output("perft", path, depth, *engine), f"{count}\n", engine)


class Texts(Case):
    def test_any_number_of_words_between_two_cells(self):
        for count in (7, 8, 9, 10, 17):
            words = " else ".join(
                f'if at in column({n + 1}) {{ say "{"w" * (n + 1)}" }}' for n in range(count)
            )
            rules = f"""setup: put black on row(1)
                move step {{ choose at in mine; {words} else {{ say "never" }} choose onto in at -> north[empty] }}"""
            with self.subTest(count):
                self.assert_perft(self.game(f"squares({count}, 2)", rules), 1, count)

    def test_a_loop_between_two_cells_that_asks_about_the_first(self):
        rules = """setup: put black on a1 c3
            move step {
              choose at in mine
              for other in occupied where any(other and at) { put stone on other }
              choose onto in at -> lines[empty]
            }"""
        self.assert_perft(self.game("points(3, 3)", rules), 1, 4)

    def test_a_shape_that_holds_an_earlier_cell_has_the_same_text_as_single_cells(self):
        rules = """move shaped { choose z in b1; choose s in (a1 b1, a1); put stone on s }
            move single { choose z in b1; choose y in a1; choose x in b1; put stone on a1 b1 }"""
        self.assert_perft(self.game("squares(2, 1)", rules), 1, 2)

    def test_a_shape_may_be_typed_in_any_order_but_a_route_may_not(self):
        rules = """move tile { choose shape in clusters(orthogonal, 2) where shape in row(1); put stone on shape }
            move route { choose one in a2; choose other in b2; put stone on other }"""
        answers = gamec.play(self.game("squares(2, 2)", rules), ["b2-a2", "b1-a1"])
        self.assertIn("error", answers[1])
        self.assertEqual(sorted(answers[2]["board"]), ["a1", "b1"])


class Counts(Case):
    def test_a_repeat_of_no_passes_or_fewer(self):
        for count, moves in (("-1..-1", 0), ("-3..-3", 0), ("-1..0", 1), ("0..0", 1), ("-1", 1), ("2..1", 0)):
            rules = (
                PLACE
                + f'move more {{ say "more"; repeat {count} {{ choose at in empty; put stone on at }} }}'
            )
            with self.subTest(count):
                self.assert_perft(self.game("squares(2, 2)", rules), 1, 4 + moves)

    def test_long_walks_keep_count_of_their_steps(self):
        # On a ring of seven, n steps east of a1 is column n % 7.
        for steps in (32, 33, 34, 65, 512):
            rules = f"move go {{ choose at in a1 -> {steps} of east[empty] }}\nlimit 9: draw"
            with self.subTest(steps):
                path = self.game("wrapped(points(7, 1))", rules)
                for engine in gamec.ENGINES:
                    self.assertEqual(gamec.play(path, [], *engine)[0]["moves"], ["abcdefg"[steps % 7] + "1"])

    def test_walks_that_fork_and_join_at_every_step(self):
        # Only a stone that lands beside another can keep walking, to and fro: a1-b1 and c1-b1.
        choosing = "(if turn_owner == black { orthogonal } else if any(mine) { diagonal } else { lines })"
        for way in ("orthogonal", choosing):
            rules = f"""setup: put black on a1 c1 e5
                move go {{ from mine along step(orthogonal); require any(finish -> 9 of {way}[occupied]) }}"""
            with self.subTest(way):
                self.assert_perft(self.game("squares(5, 5)", rules), 1, 2)

    def test_blocked_passed_into_a_look_ahead(self):
        for asking in ("any(collect { require it; yield a1 })", "possible { require it }"):
            path = self.game(
                "squares(2, 2)", PLACE + f"define is(it) = {asking}\nend stuck: lose when is(blocked)"
            )
            for engine in gamec.ENGINES:
                tally = json.loads(gamec.output("bench", path, "--playouts", 100, "--json", *engine))
                self.assertEqual(tally["wins"], {"black": 0, "white": 100})


class Depth(Case):
    def test_perft_to_the_greatest_depth_with_a_large_state(self):
        rules = """state seeds: 0..1000000 per cell = 0
            move wait { say "wait"; set seeds(a1) = seeds(a1) % 9 + 1 }
            limit 2000: draw"""
        self.assert_perft(self.game("points(64, 64)", rules), 1000, 1)

    def test_a_search_of_thousands_of_passes(self):
        rules = """define reach = collect {
              let tip = a1
              repeat 1..4000 { choose z in first(empty); put stone on z; set tip = z }
              yield tip
            }
            move m { choose at in reach and row(1); put stone on at }
            end e: draw when any(occupied)"""
        self.assert_perft(self.game("points(64, 64)", rules), 1, 64)


class Seeds(gamec.TestCase):
    def test_the_interpreter_plays_the_same_games_as_native_code(self):
        for game in (["tic-tac-toe"], ["english-draughts"], ["go", "-D", "size=9"], ["royal-game-of-ur"]):
            flags = ["--playouts", 4, "--seed", 5, "--max-moves", 150, "--json"]
            tallies = [json.loads(gamec.output("bench", *game, *flags, *engine)) for engine in gamec.ENGINES]
            for key in ("mean_moves", "wins", "draws"):
                self.assertEqual(tallies[0][key], tallies[1][key], game)
