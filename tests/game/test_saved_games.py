import resource

from tests.support import gamec

SAVED = """gamec saved game 1
game: sampler
file: 棋 （一）.game
option: reach = 2
option: move_limit = 50
moves:
1. a1-a3=queen
2. roll
3. 2
"""
MOVES = ["a1-a3=queen", "roll", "2"]


class SavedGames(gamec.TestCase):
    def setUp(self):
        super().setUp()
        self.game = self.write("棋 （一）.game", gamec.SAMPLER.read_text(encoding="utf-8"))
        self.saved = self.folder / "my game：1"

    def load(self, *arguments):
        return gamec.run("play", "--json", "--load", self.saved, *arguments)

    def test_the_format(self):
        gamec.play(self.game.name, [*MOVES, f":save “{self.saved.name}”"], "-D", "reach=2", cwd=self.folder)
        self.assertEqual(self.saved.read_text(encoding="utf-8"), SAVED)

    def test_it_is_read_however_an_editor_left_it(self):
        expected = gamec.play(self.game, MOVES, "-D", "reach=2")[-1]
        loose = SAVED.replace("option: reach = 2", "// mine\n\nOption：\treach＝２").replace(
            "2. roll", "ROLL // bold"
        )
        contents = [
            SAVED.encode(),
            SAVED.strip().encode("utf-8-sig"),
            SAVED.replace("\n", "\r\n").encode("utf-16"),
            SAVED.replace("\n", "\r").encode("utf-16-be"),
            loose.encode(),
        ]
        for content in contents:
            self.saved.write_bytes(content)
            self.assertEqual(gamec.play(self.game, [f":load {self.saved}"])[-1], expected, content)

    def test_a_damaged_file_is_refused_with_its_line(self):
        causes = {
            SAVED.replace("game 1", "game 2").encode(): ":1: this gamec reads version 1",
            SAVED.replace("2. roll\n", "").encode(): ":8: this is move 2, but it is numbered 3",
            SAVED.replace("3. 2", "3. 4").encode(): ":9: move 3 does not fit the rules: `4`",
            SAVED.replace("move_limit", "reach").encode(): ":5: the option `reach` is set twice",
            SAVED.replace("option: reach", "opton: reach").encode(): ":4: expected",
            SAVED.replace("= 2", "= 7").encode(): "cannot be loaded",
            SAVED[: SAVED.index("moves")].encode(): "ends before",
            SAVED.encode("gbk"): ":3: this line is not UTF-8",
            b"": "it is empty",
            b"players black": ":1: this is not a saved game",
        }
        for content, cause in causes.items():
            self.saved.write_bytes(content)
            self.assert_refused(self.load(), 1, cause)

    def test_changed_rules_name_the_first_move_that_no_longer_fits(self):
        self.saved.write_text(SAVED, encoding="utf-8")
        self.assert_refused(self.load("-D", "reach=1"), 1, ":7: move 1 does not fit", "a1-a3=queen")

    def test_a_failed_load_changes_nothing(self):
        self.saved.write_text(SAVED + "4. d9\n", encoding="utf-8")
        lines = ["b1-c1", f":load {self.saved}", f":load {self.folder}", ":board"]
        _, before, misfit, folder, after = gamec.play(self.game, lines)
        self.assertIn("move 4", misfit["error"])
        self.assertIn("not a regular file", folder["error"])
        self.assertEqual(after, before)

    def test_loading_brings_the_saved_game_s_own_rules(self):
        self.saved.write_text(SAVED, encoding="utf-8")
        self.assertEqual(gamec.play(gamec.SECRETS, [f":load {self.saved}"])[-1]["state"]["total"], 2)

    def test_a_first_position_is_kept(self):
        lines = [
            ":position turn white; white pawn on b2; moves 9",
            "b2-c2",
            f":save {self.saved}",
            ":position",
        ]
        expected = gamec.play(self.game, lines)[-1]
        self.assertEqual(gamec.play(self.game, [":position"], "--load", self.saved)[-1], expected)

    def test_another_kind_of_file_is_never_replaced(self):
        rules = self.game.read_bytes()
        for answer in gamec.play(self.game, [f":save {self.game}", f":svg {self.game}"])[1:]:
            self.assertIn("a file of that name exists", answer["error"])
        self.assertEqual(self.game.read_bytes(), rules)

    def test_a_failed_write_leaves_the_old_file_whole(self):
        self.saved.write_text(SAVED, encoding="utf-8")

        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

        answer = gamec.play(self.game, [f":save {self.saved}"], preexec_fn=fill_disk)[-1]
        self.assertIn("cannot write", answer["error"])
        self.assertEqual(self.saved.read_text(encoding="utf-8"), SAVED)
        self.assertEqual(set(self.folder.iterdir()), {self.game, self.saved})

    def test_saving_keeps_a_link_and_the_permissions(self):
        self.saved.write_text(SAVED, encoding="utf-8")
        self.saved.chmod(0o600)
        link = self.folder / "link"
        link.symlink_to(self.saved)
        gamec.play(self.game, ["b1-c1", f":save {link}"])
        self.assertTrue(link.is_symlink())
        self.assertIn("1. b1-c1", self.saved.read_text(encoding="utf-8"))
        self.assertEqual(self.saved.stat().st_mode & 0o777, 0o600)
