"""Two games that differ only in black's secrets must look the same to white, whatever white asks."""

from tests.support import gamec

QUESTIONS = [
    ":moves",
    ":moves a1",
    ":history",
    ":position",
    ":why",
    ":why a1",
    ":why b1",
    ":eval occupied",
    ":eval sharp as black",
    ":eval times(boards)",
    ":hint 20",
    "a1-a2",
    ":reload",
    ":board",
]


def seen_by_white(cell, sign, *flags):
    moves = [f"{cell}=deep", sign, "c3=deep", "rock", "b2", "b2", "b2", "b2", ":undo", ":redo"]
    lines = [":view white", *(line for move in moves for line in (move, *QUESTIONS))]
    return gamec.output("play", gamec.SECRETS, "--seed", 1, *flags, stdin="\n".join(lines))


class Views(gamec.TestCase):
    def test_nothing_leaks_to_a_program(self):
        seen = seen_by_white("a1", "rock", "--json")
        self.assertIn("`digs`", seen, "the last dig is a fault, whose message would list the moves")
        self.assertEqual(seen, seen_by_white("b1", "scissors", "--json"))

    def test_nothing_leaks_to_a_person(self):
        other = seen_by_white("b1", "scissors").replace("black> b1=deep", "black> a1=deep")
        self.assertEqual(seen_by_white("a1", "rock"), other.replace("black> scissors", "black> rock"))

    def test_each_sees_their_own_and_the_referee_all(self):
        lines = [
            "a1=deep",
            "scissors",
            "c3=deep",
            ":history",
            ":view white",
            ":history",
            ":view black",
            ":view all",
        ]
        *_, referee, white, history, black, again = gamec.play(gamec.SECRETS, lines)
        self.assertEqual(
            [list(state["board"]) for state in (referee, white, black, again)],
            [["a1", "c3"], ["c3"], ["a1"], ["a1", "c3"]],
        )
        self.assertEqual(" ".join(history["message"].split()), "1. black ?=deep 2. black ? 3. white c3=deep")
        self.assertEqual((white["moves"], black["moves"]), (["rock", "scissors"], []))

    def test_all_is_shown_when_the_game_is_over(self):
        lines = [":view black", "a1=deep", "rock", "c3=deep", "scissors", "resign", ":history"]
        over = gamec.play(gamec.SECRETS, lines)[-1]
        self.assertEqual((over["winners"], list(over["board"])), (["white"], ["c3"]))
        self.assertIn("4. white scissors", over["message"])

    def test_the_computer_s_secrets_are_kept_from_a_person(self):
        text = gamec.output("play", gamec.SECRETS, "--seat", "black=random")
        self.assertIn("black plays ?=deep\nblack plays ?\n", text)
        self.assertIn(" 1 . . .", text)
