"""Libraries for AArch64, under qemu."""

import os
import platform
import unittest

from tests.embedding import arm, built
from tests.support import gamec


@unittest.skipUnless(arm.IS_AVAILABLE, "this build makes no libraries for Arm, or there is no qemu")
class Libraries(gamec.TestCase):
    def test_boards_of_each_width_give_the_known_counts_and_this_machines_games(self):
        # Published for reversi and chess. In Go, two moves are two of the points, or a pass and then anything.
        for game, depth, count in [
            ("reversi", 7, 55_092),
            ("chess", 4, 197_281),
            ("go -D size=9", 2, 81 * 81 + 82),
            ("go", 2, 361 * 361 + 362),
        ]:
            with self.subTest(game):
                counted = arm.census(arm.link_census(self.folder, game, "--cpu", "aarch64"), depth)
                self.assertEqual(counted["perft"], count)
                self.assertEqual(arm.disagreements(game, counted), [])

    def test_a_shared_library_reads_moves_and_steps_a_batch_as_this_machines_does(self):
        # A char has no sign on Arm. The refusals are thrown and caught inside the library.
        moves = ["ａ１", "象", "z9", "a1", "b2"]
        for game in ("tic-tac-toe", "kuhn-poker"):
            there = arm.link_census(self.folder, game, "--cpu", "aarch64", emit="shared")
            here = arm.link_census(self.folder, game, compiler="cc")
            counted = arm.census(there, moves=moves)
            self.assertEqual(counted, arm.census(here, moves=moves, cpu=None))
            self.assertEqual(counted["played"], [0, -3, -3, -3, 0] if game == "tic-tac-toe" else [-3] * 5)
        self.assertRegex(built.succeed("readelf", "-h", there.with_name("game.so")), "Machine: +AArch64")

    def test_a_library_for_a_later_cpu_runs_only_there(self):
        program = arm.link_census(self.folder, "tic-tac-toe", "--cpu", "neoverse-v1", "--lanes", 4)
        self.assertEqual(arm.census(program, cpu="neoverse-n1"), {"lacks": "sve"})
        self.assertEqual(arm.disagreements("tic-tac-toe", arm.census(program, cpu="max")), [])

    def test_the_tools_for_arm_have_variables_of_their_own(self):
        command = ["build", "tic-tac-toe", "--cpu", "aarch64", "--emit", "obj", "-o", self.folder / "a.o"]
        done = gamec.run(*command, env=os.environ | {"CC_AARCH64": "no-such-compiler"})
        self.assert_refused(done, 1, "set CC_AARCH64")
        self.assertEqual(list(self.folder.iterdir()), [])
        gamec.output(*command, env=os.environ | {"CC": "false", "OBJCOPY": "false"})


class OtherFamily(gamec.TestCase):
    def test_its_code_can_be_shown_but_not_run(self):
        cpu, triple = ("x86-64", "x86_64") if platform.machine() == "aarch64" else ("cortex-a72", "aarch64")
        code = gamec.output("build", "tic-tac-toe", "--emit", "llvm", "--cpu", cpu)
        self.assertIn(f'target triple = "{triple}-', code)
        self.assert_refused(gamec.run("perft", "tic-tac-toe", 2, "--cpu", cpu), 2, f"the CPU `{cpu}`")
