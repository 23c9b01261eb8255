"""Below the limits, the code grows in step with the rules."""

from tests.support import gamec

START = """game "case"
players black, white
board squares(8, 8)
piece stone
state n: 0..99 = 0
setup { put black on a1 b2 c3; put white on g7 h8 }
end stuck: lose when blocked
"""


class Growth(gamec.TestCase):
    def lines_of_code(self, rules):
        return gamec.output("build", rules, "--emit", "llvm").count("\n")

    def test_one_more_branch_that_chooses_doubles_the_code_and_no_more(self):
        sizes = []
        for branches in (4, 5):
            body = "".join(f"if n == {i} {{ choose x_{i} in mine }}\n" for i in range(branches))
            rules = self.write("case.game", f"{START}move m {{ choose at in empty\n{body}put stone on at }}")
            # Black has 59 cells and 3 stones, and then white 58 and 2.
            self.assertEqual(gamec.output("perft", rules, 2), f"{59 * 3 * 58 * 2}\n")
            sizes.append(self.lines_of_code(rules))
        self.assertLess(sizes[1], 2.5 * sizes[0])

    def test_ten_times_the_longest_library_file(self):
        files = (gamec.ROOT / "stdlib").rglob("*.game")
        longest = max(len(path.read_text(encoding="utf-8").splitlines()) for path in files)
        sizes = []
        for times in (1, 10):
            text = 'game "case" extends "reversi"\n'
            while text.count("\n") < times * longest:
                i = len(text)
                text += f"""// This counts the moves that close a short row.
                    state tally_{i}: 0..99 = 0
                    rule watch_{i} after place {{
                      if any(at -> adjacent[1..{i % 5 + 1} of occupied, mine]) and any(mine and row({i % 8 + 1})) {{
                        set tally_{i} = min(99, tally_{i} + 1)
                      }}
                    }}\n"""
            rules = self.write("case.game", text)
            self.assertEqual(gamec.output("perft", rules, 2), "12\n")
            sizes.append(self.lines_of_code(rules))
        self.assertLess(sizes[1], 12 * sizes[0])

    def test_go_on_38_by_38(self):
        rules = self.write("case.game", 'game "case" extends "go"\nreplace board points(38, 38)\n')
        points = 38 * 38
        # After a stone, any other point or a pass; after a pass, any point or a pass.
        self.assertEqual(gamec.output("perft", rules, 2), f"{points * points + points + 1}\n")
