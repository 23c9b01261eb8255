"""`gamec test`: every kind of step passes when it should, and fails when it should."""

from tests.support import gamec

GAME = """game "noughts"
players black, white
option size: 3..5 = 3
board squares(size, size)
piece stone
state placed: 0..25 = 0
move place { choose spot in empty; put stone on spot; add 1 to placed }
end line: win when in_a_row(3)
end full: draw when blocked
"""
WIN = 'play "a1" "a2" "b1" "b2" "c1"'
DRAW = 'play "b2" "a1" "a2" "c2" "b1" "b3" "a3" "c1" "c3"'
PICTURE = '"""\n. . .\nW . .\nB . .\n"""'

HOLDS = [
    f"{WIN} expect black wins expect not playing",
    f"{DRAW} expect draw",
    'play "a1" expect playing expect placed == 1 expect me == white expect a1 in enemy',
    f'play "A1" "a2" expect {PICTURE}',
    f'put {PICTURE} next turn white set placed = 7 play "c3" expect c3 in white and placed == 8',
    'play "a1" expect legal "a2" "c3" expect illegal "a1" "pass"',
    'put black on a1 b1 c2 a3; put white on c1 a2 b3; expect moves "b2" "c3"',
    "expect perft(3) == 9 * 8 * 7",
]

FAILS = {
    f"{WIN} expect white wins": "expected a win for white, but the game is over with a win for black (rule `line`",
    f"{WIN} expect draw": "expected a draw",
    f"{WIN} expect playing": "the game is over",
    f'{WIN} expect illegal "c3"': "there are no moves",
    "expect black wins": "the game goes on",
    'play "a1" "a1"': "a1 is not legal",
    'play "a1" expect legal "a1"': "a1 is not legal",
    'expect illegal "a1"': "a1 is legal (rule `place`",
    'put black on a1 b1 c2 a3; put white on c1 a2 b3; expect moves "b2"': "there are more legal moves: c3",
    'play "a1" expect a1 in black and placed == 2': "`placed` is 1",
    f'play "a1" "b2" expect {PICTURE}': "b2: expected empty, found white stone",
    "expect perft(2) == 73": "perft(2) is 72, not 73",
    'set placed = 25 play "a1"': "`placed` holds 0..25",
}


class RuleTests(gamec.TestCase):
    def run_tests(self, tests, *arguments):
        return gamec.run("test", self.write("noughts.game", GAME + tests), *arguments)

    def test_steps_that_hold_pass(self):
        for arguments in gamec.ENGINES:
            done = self.run_tests("".join(f'test "t" {{ {steps} }}\n' for steps in HOLDS), *arguments)
            self.assertEqual(done.stdout.splitlines()[-1], f"{len(HOLDS)} passed, 0 failed", done.stdout)
            self.assertEqual(done.returncode, 0)

    def test_steps_that_do_not_hold_fail(self):
        done = self.run_tests("".join(f'test "t" {{ {steps} }}\n' for steps in FAILS))
        self.assertEqual(done.stdout.splitlines()[-1], f"0 passed, {len(FAILS)} failed", done.stdout)
        self.assertEqual(done.returncode, 1)
        for report, reason in zip(done.stdout.split("FAILED")[1:], FAILS.values(), strict=True):
            self.assertIn(reason, report)

    def test_settings_win_over_the_command_line(self):
        tests = 'test "own" with size = 4 { expect perft(1) == 16 } test "given" { expect perft(1) == 25 }'
        self.assertIn("2 passed, 0 failed", self.run_tests(tests, "-D", "size=5").stdout)

    def test_a_test_may_double_a_piece_that_the_rules_keep_single(self):
        kings = """game "kings" players black, white board squares(5, 5) piece king
            setup { put black on a1; put white on e5 }
            move walk: from mine and king along step(orthogonal)
            end stuck: lose when blocked
            test "two" { put black on c3; expect perft(1) == 2 + 4 }"""
        self.assertIn("1 passed, 0 failed", gamec.output("test", self.write("kings.game", kings)))

    def test_a_file_with_errors_counts_as_a_failure(self):
        done = self.run_tests('test "t" { expect nonsense }')
        self.assertEqual((done.returncode, done.stdout.splitlines()[-1]), (1, "0 passed, 1 failed"))

    def test_check_reads_the_tests_without_running_them(self):
        self.assertEqual(
            gamec.run("check", self.write("a.game", GAME + 'test "t" { expect draw }')).returncode, 0
        )
        done = gamec.run("check", self.write("b.game", GAME + 'test "t" with size = 9 { expect draw }'))
        self.assertEqual(done.returncode, 1)
        self.assertIn("b.game:10:22: error: ", done.stderr)

    def test_check_with_another_size_leaves_out_tests_that_name_far_cells(self):
        self.assertEqual(gamec.run("check", "toroidal-go", "-D", "size=9").returncode, 0)

    def test_check_accepts_a_module_and_follows_its_imports(self):
        self.assertEqual(gamec.run("check", self.write("good.game", "define corner = a1")).returncode, 0)
        self.assertEqual(gamec.run("check", self.write("bad.game", 'use "missing"')).returncode, 1)
        self.assertEqual(gamec.run("check", self.write("empty.game", "")).returncode, 1)
