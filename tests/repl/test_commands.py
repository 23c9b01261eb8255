import re

from tests.support import gamec


def messages(lines, game=gamec.SAMPLER):
    return [answer.get("message") or answer.get("error") for answer in gamec.play(game, lines)[1:]]


class Commands(gamec.TestCase):
    def test_moves_at_a_cell(self):
        _, own, reached, none = gamec.play(gamec.SAMPLER, [":moves A1", ":moves c1", ":moves d2"])
        self.assertEqual(own["marks"], ["a1", "a2", "a3"])
        self.assertEqual((reached["message"].split(), reached["marks"]), (["b1-c1"], ["b1"]))
        self.assertIn("No legal move", none["message"])

    def test_undo_and_redo(self):
        lines = ["a1-a2", "roll", "3", ":undo 2", ":redo", ":undo 3", "1", ":redo", ":undo 0"]
        states = gamec.play(gamec.SAMPLER, lines)
        self.assertEqual(states[4:6], states[1:3])
        self.assertIn("only 2 moves", states[6]["error"])
        self.assertIn("no move to play again", states[8]["error"])
        self.assertIn("not a number of moves", states[9]["error"])

    def test_why(self):
        lines = [":why a1-a2", "a1-a3=queen", "roll", "1", "b1-b3=queen", ":why", "roll"]
        legal, *_, last, over = messages(lines)
        self.assertRegex(
            legal, r"legal, by rule `step` \(sampler.game:\d+\)\n  black pawn goes from a1 to a2\n"
        )
        self.assertIn("seeds(a1) changes from 0 to 12", legal)
        self.assertIn("black pawn is taken from b1\n  black queen is put on b3", last)
        self.assertIn("black wins, by rule `crowned`", last)
        self.assertIn("the game is over", over)

    def test_a_hint_and_the_computer_find_a_win_in_one(self):
        *_, hint, played = gamec.play("tic-tac-toe", ["a1", "a2", "b1", "b2", ":hint", ":go"], "--seed", 1)
        self.assertEqual((hint["marks"], played["last_move"]), (["c1"], "c1"))
        self.assertEqual(played["winners"], [hint["player"]])

    def test_eval(self):
        _, cells, number, wrong = gamec.play(
            gamec.SAMPLER, [":eval mine -> north[empty]", "：ｅ　count(enemy) + 6", ":eval nonsense"]
        )
        self.assertEqual((cells["marks"], number["message"]), (["a2", "b2"], "7"))
        self.assertIn("nonsense", wrong["error"])

    def test_a_wrong_command_says_what_is_right(self):
        expected = {
            ":frobnicate": ":help",
            ":save": ":save FILE",
            ":new game": "`:new`",
            ":view red": "black, white",
            ":seat white oracle": "random",
        }
        for answer, part in zip(gamec.play(gamec.SAMPLER, expected)[1:], expected.values(), strict=True):
            self.assertIn(part, answer["error"])

    def test_the_manual_lists_every_command(self):
        page = (gamec.ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
        table = "".join(row.split("|")[1] for row in page.split("\n") if row.startswith("| `:"))
        self.assertEqual(re.findall(r":\w+", table), re.findall(r"(?m)^  (:\w+)", messages([":help"])[0]))

    def test_a_fault_names_the_rule_and_the_moves_and_keeps_the_game(self):
        moves = ["a1=2", "d3=2", "a1=2", "d3=2"]
        *_, before, fault, after = gamec.play(gamec.SAMPLER, [*moves, "a1=2", ":board"])
        self.assertRegex(fault["error"], r"`wager`.*\n  after the moves a1=2 d3=2 a1=2 d3=2 a1=2$")
        self.assertEqual(after, before)

    def test_reload(self):
        rules = gamec.SAMPLER.read_text(encoding="utf-8")
        game = self.write("edited.game", rules)
        with gamec.Conversation(game) as table:
            states = [table.ask(move) for move in ("b1-c1", "d3-d2", "a1-a3=queen", "roll")]
            game.write_text(rules + "move", encoding="utf-8")
            self.assertIn("edited.game:", table.ask(":reload")["error"])
            self.assertEqual(table.ask(":board"), states[3])

            game.write_text(rules.replace("1..3 = 3", "1..3 = 1"), encoding="utf-8")
            shortened = table.ask(":reload")
            self.assertIn("Move 3 of 4 no longer fits: `a1-a3=queen`", shortened["message"])
            self.assertEqual(shortened["board"], states[1]["board"])

            game.write_text(rules, encoding="utf-8")
            self.assertEqual(table.ask(":reload"), {**states[3], "message": "Reloaded."})


class InAPipe(gamec.TestCase):
    def transcript(self, lines, *arguments):
        return gamec.output("play", gamec.SAMPLER, "--seed", 5, *arguments, stdin="\n".join(lines))

    def test_it_is_plain_text(self):
        self.assertTrue(
            all(" " <= c <= "~" or c == "\n" for c in self.transcript(["a1-a2", ":moves d3", "junk"]))
        )

    def test_dice_roll_themselves(self):
        self.assertRegex(self.transcript(["roll"]), r"chance gives [123]\n(.|\n)*white> \n$")

    def test_undo_goes_back_to_the_person_s_move(self):
        text = self.transcript(["a1-a2", ":undo", ":history"], "--against", "random")
        self.assertIn("white plays ", text)
        self.assertIn("No move has been made", text)

    def test_a_seed_repeats_a_game_between_computers(self):
        seats = ["--seat", "black=random", "--seat", "white=random"]
        text = self.transcript([], *seats)
        self.assertGreater(text.count(" plays "), 2)
        self.assertEqual(text, self.transcript([], *seats, "--interpret"))
