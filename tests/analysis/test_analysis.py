"""`gamec match` and `gamec analyze`."""

import json
import re
from html.parser import HTMLParser

from tests.support import gamec

SEARCH = gamec.ROOT / "tests" / "search"
HEAP = SEARCH / "heap.game"


def match(*arguments):
    return json.loads(gamec.output("match", *arguments, "--json", "--seed", 1))


def analyze(*arguments):
    return json.loads(gamec.output("analyze", *arguments, "--json", "--seed", 1))["variants"]


class Match(gamec.TestCase):
    def test_the_challenger_takes_each_seat_in_turn(self):
        # With best play the first player wins from ten.
        result = match(HEAP, "normal", "normal", "--games", 20)
        self.assertEqual((result["wins"], result["draws"], result["losses"]), (10, 0, 10))
        self.assertEqual([seat["wins"] for seat in result["seats"].values()], [10, 0])

    def test_intervals_are_wilsons(self):
        # Newcombe (1998), Statistics in Medicine 17, gives 0 to 0.1611 for 0 of 20.
        result = match(HEAP, "normal", "normal", "--games", 40)
        none, every = result["seats"]["white"]["win_rate"], result["seats"]["black"]["win_rate"]
        self.assertEqual((none["low"], round(none["high"], 4)), (0, 0.1611))
        self.assertEqual((round(every["low"], 4), every["high"]), (0.8389, 1))

    def test_search_beats_a_random_player(self):
        for game in gamec.sample(("connect-four", "hex", "breakthrough")):
            options = ["-D", "columns=5", "-D", "rows=5"] if game == "hex" else []
            self.assertGreaterEqual(match(game, "1000", "random", "--games", 20, *options)["wins"], 19, game)

    def test_a_seed_gives_the_same_games_with_any_threads(self):
        one, three = (match("connect-four", "20", "20", "--games", 30, "--threads", n) for n in (1, 3))
        self.assertEqual(one, three)

    def test_long_games_are_unfinished(self):
        result = match("connect-four", "random", "random", "--games", 4, "--max-moves", 6)
        self.assertEqual((result["unfinished"], result["score"]["rate"]), (4, 0.5))

    def test_a_wrong_strength_is_a_wrong_command_line(self):
        done = gamec.run("match", HEAP, "mighty")
        self.assertEqual(done.returncode, 2)
        self.assertIn("`mighty` is not a strength", done.stderr)

    def test_the_opponent_plays_every_game(self):
        for game in gamec.sample(gamec.all_games()):
            with self.subTest(game):
                self.assertEqual(match(game, "3", "3", "--games", 1, "--max-moves", 12)["games"], 1)


class Analyze(gamec.TestCase):
    def test_random_tic_tac_toe_has_its_exact_odds(self):
        (variant,) = analyze("tic-tac-toe", "--games", 20000, "--strength", "random")
        survey = variant["random"]
        first, second = survey["wins"].values()
        for share, exact in (first, 737 / 1260), (second, 121 / 420), (survey["draws"], 8 / 63):
            self.assertAlmostEqual(share["rate"], exact, delta=0.012)
        self.assertEqual(survey["branching"]["by_move"], [9, 8, 7, 6, 5, 4, 3, 2, 1])
        self.assertEqual((survey["length"]["least"], survey["length"]["most"]), (5, 9))
        self.assertEqual(sum(survey["cells"].values()), survey["moves"]["place"]["uses"])
        self.assertEqual(sum(survey["ends"].values()), 20000)
        self.assertIsNone(variant["search"])

    def test_a_lost_game_is_called_lost_beside_each_strength(self) -> None:
        (variant,) = analyze(HEAP, "-D", "size=24", "--games", 10)
        self.assertEqual((variant["solution"]["winner"], variant["solution"]["distance"]), ("white", 12))
        self.assertEqual([survey["strength"] for survey in variant["ladder"]], ["random", "easy", "casual"])
        self.assertIn("Best play: black wins in 7 moves.", gamec.output("analyze", "jingqi", "--games", 2))
        unsolved = gamec.output("analyze", "connect-four", "--games", 2, "--strength", "random")
        self.assertIn("do not show that an unsolved game is fair", unsolved)

    def test_a_sweep_compares_variants_under_search(self):
        variants = analyze(HEAP, "--sweep", "size=8,9", "--sweep", "most=2,3", "--games", 10)
        found = {
            (v["options"]["size"], v["options"]["most"]): v["search"]["wins"]["black"]["count"]
            for v in variants
        }
        # The first player loses exactly when the size is a multiple of one more than the most.
        self.assertEqual(found, {("8", "2"): 10, ("8", "3"): 0, ("9", "2"): 0, ("9", "3"): 10})

    def test_games_cut_off_by_the_limit_are_counted_apart(self):
        survey = analyze(HEAP, "-D", "move_limit=3", "--games", 10)[0]["random"]
        self.assertEqual((survey["draws"]["count"], survey["limit_draws"]["count"]), (0, 10))

    def test_chance_is_not_a_choice(self):
        survey = analyze(SEARCH / "wager.game", "--games", 10)[0]["random"]
        self.assertEqual(survey["branching"], {"mean": 5, "most": 5, "by_move": [5, None]})

    def test_the_number_of_games_is_repeatable_when_it_is_left_out(self):
        self.assertEqual(analyze(HEAP, "--threads", 1), analyze(HEAP, "--threads", 2))

    def test_wrong_sweeps_are_refused(self):
        for sweep in ("size", "size=", "size=1,,2", "=1", "colour=1,2", "size=1,999"):
            self.assertEqual(gamec.run("analyze", HEAP, "--sweep", sweep).returncode, 2, sweep)


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.names.append(tag)


class Page(gamec.TestCase):
    def test_it_stands_alone_and_keeps_names_as_text(self):
        game = self.write("heap.game", HEAP.read_text().replace('game "heap"', 'game "heap" "<script>棋"'))
        page = self.folder / "heap.html"
        gamec.output("analyze", game, "--games", 10, "--sweep", "size=5,6,7", "--html", page)
        text = page.read_text(encoding="utf-8")
        tags = Tags(text).names
        self.assertEqual((tags.count("svg"), tags.count("table")), (4 * 3 * 3, 3))
        self.assertNotIn("script", tags)
        self.assertIn("script&#62;棋", text)
        self.assertIsNone(re.search(r"\b(src|href)=|url\(|\bnan\b|\binf\b", text))

    def test_it_replaces_only_another_such_page(self):
        page = self.folder / "heap.html"
        for _ in range(2):
            gamec.output("analyze", HEAP, "--games", 2, "--html", page)
        notes = self.write("notes.html", "<!DOCTYPE html>\nmine")
        self.assertEqual(gamec.run("analyze", HEAP, "--html", notes).returncode, 1)
        self.assertEqual(notes.read_text(), "<!DOCTYPE html>\nmine")


class FailingVariants(gamec.TestCase):
    def test_they_are_named_and_the_others_reported(self):
        rules = self.write(
            "mine.game",
            'game "mine" extends "tic-tac-toe"\noption reach: 1..9 = 2\nstate n: 0..20 = 0\n'
            "rule low after place: require any(rows(1, reach))\nrule tick after place: set n = n + reach\n",
        )
        done = gamec.run(
            "analyze", rules, "--sweep", "reach=5,3,2", "--games", 20, "--strength", "random", "--json"
        )
        found = json.loads(done.stdout)
        self.assertEqual((done.returncode, found["failed"]), (1, ["reach=5", "reach=3"]))
        self.assertEqual([one["options"]["reach"] for one in found["variants"]], ["2"])
        self.assertIn("with reach=3, ", done.stderr)
