import json

from tests.game import things
from tests.support import gamec


class Stakes(gamec.TestCase):
    def test_the_computer_prefers_a_better_payoff_to_a_sure_win(self):
        hint = gamec.play(self.write("g.game", things.GAMBLE), [":hint 4000"], "--seed", 1)[-1]["message"]
        self.assertRegex(hint, r"^Try bold: its mean payoff is \+2\.\d\d in 4000 playouts")

    def test_a_studied_search_the_solver_and_a_match_count_payoffs(self) -> None:
        # Bold pays 9 a third of the time, and else -1.
        game = self.write("g.game", things.GAMBLE)
        self.assertIn("Try bold: its mean payoff is +2.33", gamec.play(game, [":hint"])[-1]["message"])
        solution = json.loads(gamec.output("solve", game, "--json"))
        self.assertAlmostEqual(solution["payoffs"]["punter"], 7 / 3)
        contest = json.loads(gamec.output("match", game, "--games", 1200, "--seed", 1, "--json"))
        self.assertAlmostEqual(contest["seats"]["punter"]["payoff"], 7 / 3, delta=0.6)

    def test_analysis_gives_mean_payoffs_by_the_odds(self):
        game = self.write("w.game", things.WAGER)
        flags = ["--games", 2000, "--strength", "random", "--seed", 1]
        survey = json.loads(gamec.output("analyze", game, *flags, "--json"))["variants"][0]["random"]
        # The punter wins 2 or 4 a quarter of the time each, and else loses 3. Even odds would give +1.
        self.assertAlmostEqual(survey["payoffs"]["punter"], 0, delta=0.3)
        self.assertAlmostEqual(survey["wins"]["house"]["rate"], 0.5, delta=0.05)
        self.assertIn("mean payoff of punter", gamec.output("analyze", game, *flags))
        self.assertNotIn("Where moves end", gamec.output("analyze", game, *flags, "--html", "-"))
