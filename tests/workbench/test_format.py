"""`gamec fmt` and `gamec new`."""

import re

from tests.support import gamec

UNTIDY = '''

  game   "untidy"\t
// About the players.\t
players black ,white



board squares ( 3,3 )
state debt : - 3 .. 3=- 1   // may be owed
setup """
      . B .

   . . .
"""
move place{
choose spot in empty;
\t\tif spot in row(1){put stone on spot;say "low"}else{
   subtract 1
     from debt
 // Nothing more.
      }
    from mine along north [ empty ]
                 or south[empty]
        for spot in mine :
    remove spot
}
define worth(kind)=match kind {
king: 3,
      else:  if debt<0 {1} else {2-1}
  }
drop setup
    rule tidy after every move:remove enemy
// The end.'''

TIDY = '''game "untidy"
// About the players.
players black, white

board squares(3, 3)
state debt: -3..3 = -1   // may be owed
setup """
      . B .

   . . .
"""
move place {
  choose spot in empty
  if spot in row(1) { put stone on spot; say "low" } else {
    subtract 1
      from debt
    // Nothing more.
  }
  from mine along north[empty]
               or south[empty]
  for spot in mine:
    remove spot
}
define worth(kind) = match kind {
  king: 3,
  else:  if debt < 0 { 1 } else { 2 - 1 }
}
drop setup
rule tidy after every move: remove enemy
// The end.
'''


class Format(gamec.TestCase):
    def test_it_tidies_and_is_stable(self):
        path = self.write("untidy.game", UNTIDY)
        path.chmod(0o640)
        self.assertEqual(gamec.run("fmt", "--check", path).returncode, 1)
        self.assertEqual(path.read_text(encoding="utf-8"), UNTIDY)
        gamec.output("fmt", path)
        self.assertEqual(path.read_text(encoding="utf-8"), TIDY)
        self.assertEqual(path.stat().st_mode & 0o777, 0o640)
        self.assertEqual(gamec.output("fmt", "--check", path), "")

    def test_it_is_stable_on_the_library_without_its_indents(self):
        paths = [
            self.write(path.name, re.sub(r"(?m)^ +", "", path.read_text(encoding="utf-8")))
            for path in (gamec.ROOT / "stdlib").rglob("*.game")
        ]
        gamec.output("fmt", *paths)
        self.assertEqual(gamec.output("fmt", "--check", *paths), "")

    def test_a_file_that_does_not_parse_is_left_alone(self):
        broken, untidy = self.write("broken.game", "move  {"), self.write("untidy.game", UNTIDY)
        self.assertEqual(gamec.run("fmt", broken, untidy).returncode, 1)
        self.assertEqual([path.read_text(encoding="utf-8") for path in (broken, untidy)], ["move  {", TIDY])


class New(gamec.TestCase):
    def create(self, name, *arguments):
        gamec.output("new", name, *arguments, cwd=self.folder)
        path = self.folder / f"{name}.game"
        done = gamec.run("test", "--interpret", path)
        self.assertEqual((done.stdout.splitlines()[-1], done.stderr), ("1 passed, 0 failed", ""))
        self.assertEqual(gamec.output("fmt", "--check", path), "")
        return path

    def test_a_new_game_is_tic_tac_toe(self):
        self.assertEqual(gamec.output("perft", self.create("我的 棋"), 3, "--interpret"), f"{9 * 8 * 7}\n")

    def test_a_variant_plays_as_its_parent(self):
        self.assertEqual(
            gamec.output("perft", self.create("chess", "--from", "chess"), 2, "--interpret"), "400\n"
        )

    def test_a_variant_finds_a_parent_in_another_folder(self):
        self.create("parent")
        (self.folder / "variants").mkdir()
        self.create("variants/child", "--from", "parent.game")

    def test_nothing_is_overwritten_or_left_behind(self):
        path = self.write("mine.game", "precious")
        for arguments in ["mine"], ['a"b'], [""], ["other", "--from", "no-such-game"]:
            self.assertEqual(gamec.run("new", *arguments, cwd=self.folder).returncode, 2, arguments)
        self.assertEqual(
            (list(self.folder.iterdir()), path.read_text(encoding="utf-8")), ([path], "precious")
        )
