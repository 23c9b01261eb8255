"""How the compiler chooses to find, count and draw moves."""

from pathlib import Path

from tests.support import gamec, golden


class Plans(gamec.TestCase):
    maxDiff = None

    def test_each_plan_is_as_written_down(self):
        golden.compare(self, Path(__file__).parent, "plan", "--cpu", "x86-64-v3")

    def test_the_reason_for_one_game_at_a_time(self):
        for game, flags, reason in (
            ("hex", ["-D", "rows=19", "-D", "columns=19"], "the board takes more than 256 bits"),
            ("chess", [], "the rules read a history"),
            ("tic-tac-toe", ["--cpu", "x86-64"], "this processor's vectors are too narrow"),
            ("tic-tac-toe", ["--cpu", "x86-64-v3", "--lanes", "1"], "no more were asked for"),
        ):
            with self.subTest(reason):
                self.assertIn(
                    f"one at a time: {reason}", gamec.output("build", game, "--emit", "plan", *flags)
                )

    def test_every_move_of_the_library_has_a_plan(self):
        for game in gamec.all_games()[:: 8 if gamec.SANITIZED else 1]:
            with self.subTest(game):
                plan = gamec.output("build", game, "--emit", "plan")
                self.assertIn("\n  counted by ", plan)
                self.assertNotRegex(plan, r"(?m)\): $|: \n")
