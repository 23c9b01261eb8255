"""`gamec profile`, and the plain wordings that the benchmarks time."""

import json

from tests.support import gamec

# Nearly all its work is the one rule that tries every pair of cells after each move.
LOPSIDED = """game "lopsided"
players black, white
board squares(8, 8)
piece stone
move place {
  choose at in empty
  put stone on at
}
state walks: 0..9999 per player = 0
rule costly after place {
  set walks = 0
  for one in anywhere: for other in anywhere {
    if other in (one -> some adjacent[mine]) { set walks = (3 * walks + 1) % 9973 }
  }
}
end full: highest walks wins when none(empty)
"""


class Profile(gamec.TestCase):
    def test_the_costly_rule_is_named_with_its_line(self):
        path = self.write("lopsided.game", LOPSIDED)
        for flags in [], ["--lanes", 1]:
            rules = json.loads(gamec.output("profile", path, "--json", "--seconds", 0.3, *flags))["rules"]
            self.assertAlmostEqual(sum(rule["share"] for rule in rules), 1)
            self.assertEqual(
                (rules[0]["name"], rules[0]["file"], rules[0]["line"]), ("costly", str(path), 10)
            )

    def test_a_slow_rule_is_told_why(self):
        said = gamec.output("profile", "international-draughts", "--seconds", 0.3)
        self.assertRegex(
            said, r"%  capture \(international-draughts.game:\d+\)\n +international-draughts.game:\d+: \w"
        )


class Wordings(gamec.TestCase):
    def test_each_is_the_game_that_it_is_named_for(self):
        for path in gamec.sample(sorted((gamec.ROOT / "tests/benchmarks/wordings").glob("*.game"))):
            with (
                self.subTest(path.stem),
                gamec.Conversation(path) as plain,
                gamec.Conversation(path.stem) as usual,
            ):
                now = plain.start, usual.start
                for number in range(150):
                    self.assertEqual(*([one[key] for key in ("moves", "board", "winners")] for one in now))
                    moves = now[0]["moves"]
                    line = moves[number * 7919 % len(moves)] if moves else ":new"
                    now = plain.ask(line), usual.ask(line)
