"""Games, states, batches and environments in other processes."""

import copy
import pickle
import subprocess
import sys

import numpy as np

import gamec
from gamec.aec import TurnEnv
from gamec.gym import GameEnv
from tests.support import gamec as program


def sent(thing):
    return pickle.loads(pickle.dumps(thing))


class Pickling(program.TestCase):
    def test_a_state_carries_its_rule_files_to_a_process_that_lacks_them(self):
        files = [
            self.write("base.game", program.COUNTDOWN.read_text(encoding="utf-8")),
            self.write("mine.game", 'game "mine" extends "base"\nuse "swap-rule"\n'),
        ]
        state = gamec.load(files[1], length=4).start()
        state.play("b1")
        for path in files:
            path.write_text("changed", encoding="utf-8")
        script = (
            "import pickle, sys; state = pickle.load(sys.stdin.buffer); print(state.played(), state.moves())"
        )
        printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(state))
        self.assertEqual(printed.decode(), f"['b1'] {state.moves()}\n")
        self.assertEqual(state.moves(), ["a1", "c1", "d1", "swap"])

    def test_a_game_is_compiled_once_however_often_it_is_sent(self):
        game = gamec.loads('game "mine" extends "hex"', rows=2).with_actions("parts")
        self.assertIs(sent(game), sent(game))
        self.assertEqual((sent(game).options, sent(game).actions_in_parts), (game.options, True))

    def test_a_state_keeps_its_past_its_secrets_and_its_unfinished_move(self):
        state = gamec.load("go", size=9).start(
            "turn black; black stone on a2 b1 b3; white stone on b2 c1 c3 d2"
        )
        state.play("c2")
        self.assertNotIn("b2", sent(state).moves())  # ko
        poker = gamec.load("kuhn-poker").start()
        poker.play("king")
        self.assertEqual(sent(poker).position(gamec.REFEREE), poker.position(gamec.REFEREE))
        parts = gamec.load("breakthrough").with_actions("parts").start()
        parts.act(parts.action("a2-a3"))
        for other in (sent(parts), copy.deepcopy(parts)):
            self.assertEqual(list(map(other.game.action_text, other.actions())), ["a3", "b3"])

    def test_a_batch_goes_on_as_it_would_have(self):
        for game in (
            gamec.load("kuhn-poker"),
            gamec.load("breakthrough").with_actions("parts"),
            gamec.load("go", size=9),
        ):
            batch = game.batch(8, seed=1)
            for _ in range(75):
                batch.step(batch.random_actions())
            other = sent(batch)
            for _ in range(150):
                for name in ("players", "masks", "observations", "finished", "rewards"):
                    self.assertTrue(np.array_equal(getattr(other, name), getattr(batch, name)), (game, name))
                batch.step(batch.random_actions())
                other.step(other.random_actions())

    def test_environments_go_on_as_they_would_have(self):
        one, several = GameEnv("royal-game-of-ur"), TurnEnv("royal-game-of-ur")
        one.reset(seed=1)
        one.action_space.seed(1)
        several.reset(seed=1)
        pairs = (one, sent(one)), (several, sent(several))
        for _ in range(6):
            for environment in pairs[0]:
                environment.step(environment.action_space.sample())
            for environment in pairs[1]:
                environment.step(environment.last()[0]["action_mask"].argmax())
        for first, second in pairs:
            self.assertGreater(len(first.game_state.played()), 6)
            self.assertEqual(first.game_state.played(), second.game_state.played())

    def test_an_exception_keeps_its_diagnostics(self):
        with self.assertRaises(gamec.RulesError) as caught:
            gamec.load("chesss")
        other = sent(caught.exception)
        self.assertEqual((str(other), other.diagnostics[0].code), (str(caught.exception), "unknown-game"))

    def test_two_dask_workers_get_the_tally_of_one_process(self):
        rules = self.write("mine.game", 'game "mine" extends "tic-tac-toe"\n')
        study = [
            sys.executable,
            program.ROOT / "examples/python/openings.py",
            rules,
            "--games",
            "12",
            "--playouts",
            "20",
        ]
        alone, spread = (
            subprocess.run(
                [*study, *flags], cwd=self.folder, capture_output=True, text=True, timeout=600, check=False
            )
            for flags in ([], ["--workers", "2"])
        )
        self.assertEqual((spread.returncode, spread.stdout), (0, alone.stdout), spread.stderr)
        counts = [int(line.split()[-1]) for line in alone.stdout.splitlines()]
        self.assertEqual(sum(counts), 9 * 12)
        self.assertGreater(len(counts), 9)  # the games after one move differ
