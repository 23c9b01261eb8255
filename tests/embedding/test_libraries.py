"""Libraries from `gamec build`, in programs written in C, C++ and Python."""

import ctypes
import json
import os
import platform
import re
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

from tests.embedding import built
from tests.support import gamec

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]

TWO_GAMES = r"""
#include <stdio.h>
#include "one.h"
#include "other.h"
#include "one.h"
int main(void) {
  tic_tac_toe_state* one = tic_tac_toe_new();
  game_state* other = game_new();
  /* Each of these throws and catches inside its own library. */
  if (tic_tac_toe_play(one, "z9") != TIC_TAC_TOE_ILLEGAL_MOVE) return 1;
  if (game_set_position(other, "nonsense") != GAME_BAD_POSITION) return 1;
  if (sizeof(game_move) != (size_t)game_describe()->move_size) return 1;
  printf("%d %d %s %s\n", (int)tic_tac_toe_perft(one, 9), (int)game_perft(other, 2), GAME_ID, GAME_OPTIONS);
  return 0;
}
"""


@built.needs_plain_build
class Libraries(gamec.TestCase):
    def build(self, game, emit, name, *flags):
        gamec.output("build", game, "--emit", emit, "-o", self.folder / name, *flags)
        return self.folder / name

    def test_the_c_example_finds_a_win(self):
        game = self.build("connect-four", "obj", "c4.o", "--prefix", "c4")
        program = self.folder / "best_move"
        source = built.EXAMPLES / "c" / "best_move.c"
        built.succeed("cc", "-std=c99", *STRICT, "-I", self.folder, source, game, "-o", program)
        self.assertEqual(built.succeed(program, "a1", "b1", "a2", "b2", "a3", "g1"), "a4\n")

    def test_two_games_share_a_program_in_c_and_in_cpp(self):
        name = "六角 */ ??/ %s \\"
        rules = self.write("my game.game", f'game "{name}" extends "hex"\n')
        one = self.build("tic-tac-toe", "obj", "one.o")
        other = self.build(rules, "obj", "other.o", "-D", "columns=2", "-D", "rows=3")
        source, program = self.write("two.c", TWO_GAMES), self.folder / "two"
        for compiler in (["cc", "-std=c99"], ["c++", "-std=c++11", "-x", "c++"]):
            built.succeed(*compiler, *STRICT, source, "-x", "none", one, other, "-o", program)
            self.assertEqual(built.succeed(program), f"127872 30 {name} columns=2 rows=3\n")

    def test_a_shared_library_is_small_and_alone_and_shows_only_its_functions(self):
        library = self.build("tic-tac-toe", "shared", "libtic_tac_toe.so")
        self.assertLess(library.stat().st_size, 2_000_000)
        needed = re.findall(r"NEEDED.*\[(.*?)\.so", built.succeed("readelf", "-d", library))
        self.assertLessEqual(set(needed), {"libc", "ld-linux-x86-64", "ld-linux-aarch64"})
        header = library.with_suffix(".h").read_text(encoding="utf-8")
        exported = built.succeed("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
        self.assertEqual(set(exported), set(re.findall(r" (tic_tac_toe_\w+)\(", header)))

    def test_other_tools_make_a_library_that_works(self):
        llvm_objcopy = shutil.which("llvm-objcopy-19") or shutil.which("llvm-objcopy") or "objcopy"
        path = self.folder / "game.so"
        flags = ("--emit", "shared", "-o", path, "--prefix", "game")
        gamec.output("build", "tic-tac-toe", *flags, env=os.environ | {"CC": "c++", "OBJCOPY": llvm_objcopy})
        self.assertNotRegex(built.succeed("readelf", "-d", path), "libstdc|libgcc")
        library = ctypes.CDLL(str(path))
        library.game_new.restype = ctypes.c_void_p
        state = ctypes.c_void_p(library.game_new())
        self.assertEqual((library.game_play(state, b"z9"), library.game_perft(state, 2)), (-3, 72))

    @unittest.skipUnless(platform.machine() == "x86_64", "test_arm.py has the same for Arm")
    def test_a_library_for_another_cpu_says_so(self):
        from game_environment import GameError

        # No CPU has both AMD's old extensions and AVX-512.
        refusals = 0
        for cpu in ("bdver2", "x86-64-v4"):
            path = self.folder / f"{cpu}.so"
            try:
                built.load(gamec.COUNTDOWN, path, "--cpu", cpu, "--lanes", 1)
            except GameError as error:
                refusals += 1
                self.assertRegex(str(error), "built for a CPU with .+, which this one lacks")
                self.assertEqual(ctypes.CDLL(str(path)).game_new(), 0)
        self.assertGreater(refusals, 0)

    def test_pext_is_only_for_cpus_on_which_it_is_fast(self):
        for cpu, is_fast in (("haswell", True), ("x86-64-v4", True), ("x86-64-v3", False), ("znver2", False)):
            code = gamec.output("build", "tic-tac-toe", "--emit", "llvm", "--cpu", cpu)
            self.assertEqual(bool(re.search("pext|pdep", code)), is_fast, cpu)

    def test_threads_get_the_playouts_of_bench(self):
        from game_environment import State

        options = ["-D", "columns=5", "-D", "rows=5"]
        game = built.load("hex", self.folder / "hex.so", *options, "--cpu", "native")
        state, tallies = State(game), [(ctypes.c_uint64 * 11)() for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda i: game.call("playouts", state, 3, 500 * i, 500, 100, tallies[i]), range(4)))
        flags = [*options, "--playouts", 2000, "--seed", 3, "--json"]
        wins = json.loads(gamec.output("bench", "hex", *flags))["wins"]
        self.assertEqual([sum(tally[i] for tally in tallies) for i in (3, 4)], list(wins.values()))

    def test_environments_play_for_chance_and_reward_the_winners(self):
        from game_environment import Environment, GameError, VectorEnvironment

        game = built.load("mao-zhua-laoshu-qi", self.folder / "cats.so", "-D", "move_limit=2")
        many = VectorEnvironment(game, 40)
        steps = many.reset(seed=1)
        self.assertEqual(steps.observations.shape, (40, *game.observation_shape))
        actions = [mask.index(1) for mask in steps.masks.tolist()]
        # After one throw and one walk, South has won by eating a mouse, or all four are level.
        eats = [game.text("action_text", action) == "e1-d2" for action in actions]
        steps = many.step(actions)
        self.assertEqual(steps.rewards.tolist(), [[1, -1, -1, -1] if ate else [0] * 4 for ate in eats])
        self.assertEqual((set(eats), steps.finished.tolist()), ({False, True}, [1] * 40))

        one = Environment(game)
        _, info = one.reset(seed=5)
        mask = info["action_mask"].tolist()
        self.assertRaisesRegex(GameError, "not legal", one.step, mask.index(0))
        self.assertRaisesRegex(GameError, "no action", one.step, 2**32 + mask.index(1))
        self.assertEqual(one.step(mask.index(1))[2:4], (True, False))


class Refusals(gamec.TestCase):
    def refused(self, status, reason, *flags, game="tic-tac-toe", **environment):
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        done = gamec.run("build", game, *flags, cwd=self.folder, env=os.environ | environment)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(reason, done.stderr)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_a_wrong_command_line(self):
        self.refused(2, "needs -o FILE", "--emit", "shared")
        self.refused(2, "C name", "--emit", "obj", "-o", "a.o", "--prefix", "9 lives")
        self.refused(2, "written twice", "--emit", "obj", "-o", "a.h")
        self.refused(2, "--emit obj", "--emit", "asm", "--actions", "parts")
        self.refused(
            2, "--actions parts", "--emit", "obj", "-o", "a.o", "--actions", "whole", game="block-go"
        )

    def test_no_rule_file_or_header_of_the_users_is_written_over(self):
        self.write("mine.game", 'game "mine" extends "tic-tac-toe"\n')
        self.write("mine.h", "int mine;\n")
        self.refused(2, "rule file", "--emit", "llvm", "-o", "mine.game", game="mine.game")
        self.refused(1, "--header", "--emit", "obj", "-o", "mine.o", game="mine.game")

    def test_a_missing_or_failing_tool_leaves_the_old_library_and_no_litter(self):
        gamec.output("build", gamec.COUNTDOWN, "--emit", "ir", "-o", self.folder / "a.o")
        flags = ["--emit", "obj", "-o", "a.o"]
        self.refused(1, "set CC", *flags, CC="no-such-compiler", TMPDIR=str(self.folder))
        self.refused(1, "`false` failed", *flags, OBJCOPY="false", TMPDIR=str(self.folder))
