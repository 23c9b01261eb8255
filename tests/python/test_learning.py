"""Batches and environments."""

import os
import unittest
import warnings

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from numpy.testing import assert_array_equal

import gamec
from gamec.aec import TurnEnv
from gamec.gym import GameEnv

TIC_TAC_TOE = gamec.load("tic-tac-toe")
POKER = gamec.load("kuhn-poker")
CHESS = gamec.load("chess")

# Between them: several kinds, counters in cells, stacks, a wide board, moves in parts, chance and secrets.
VARIED = [CHESS, POKER, gamec.load("banqi")]
VARIED += map(
    gamec.load, gamec.games() if "GAMEC_TEST_ALL" in os.environ else ["kalah", "lasca", "hex", "pig"]
)

TELLING = """game "telling" players hider, seeker
board squares(1, 2)
piece coin
move hide { require me == hider; choose at in anywhere; conceal; put coin on at }
move seek { require me == seeker; choose at in empty; put coin on at }
view: remove enemy
end full: draw when none(empty)
"""


def arrays(batch):
    return [
        array.copy()
        for array in (batch.players, batch.masks, batch.observations, batch.finished, batch.rewards)
    ]


class Batches(unittest.TestCase):
    def assert_same(self, some, others):
        for one, other in zip(some, others, strict=True):
            self.assertTrue(np.array_equal(one, other))

    def test_a_won_game_pays_and_starts_again_in_the_same_arrays(self):
        batch = TIC_TAC_TOE.batch(2, seed=1)
        masks, observations, start = batch.masks, batch.observations, arrays(batch)
        for actions in [0, 0], [3, 3], [1, 1], [4, 4], [2, 8]:
            batch.step(actions)
        self.assertEqual(
            (batch.finished.tolist(), batch.rewards.tolist()), ([True, False], [[1, -1], [0, 0]])
        )
        self.assertEqual(batch.players.tolist(), [0, 1])
        self.assert_same([masks[0], observations[0]], [start[1][0], start[2][0]])
        self.assertEqual(np.flatnonzero(masks[1]).tolist(), [2, 5, 6, 7])
        assert_array_equal(
            observations[1, :2], [[[1, 1, 0], [0, 0, 0], [0, 0, 1]], [[0, 0, 0], [1, 1, 0], [0, 0, 0]]]
        )

    def test_writing_only_the_changes_gives_what_writing_everything_does(self):
        for game in [*VARIED, CHESS.with_actions("parts")]:
            with self.subTest(game):
                masks = np.ones((3, game.action_count), np.bool_)
                observations = np.ones((3, *game.observation_shape), np.float32)
                own, given = (
                    game.batch(3, seed=2),
                    game.batch(3, seed=2, masks=masks, observations=observations),
                )
                space = GameEnv(game).observation_space
                for _ in range(300):
                    masks[:], observations[:] = True, 7
                    actions = own.random_actions()
                    own.step(actions)
                    given.step(actions)
                    self.assert_same(arrays(own), arrays(given))
                    self.assertIn(observations[0], space)
                state = own.state(0)
                self.assert_same([masks[0], observations[0]], [state.mask(), state.observation()])

    def test_the_masks_are_the_legal_moves(self):
        batch = CHESS.batch(4, seed=3)
        for _ in range(200):
            batch.step(batch.random_actions())
            texts = map(CHESS.action_text, np.flatnonzero(batch.masks[0]))
            self.assertCountEqual(texts, batch.state(0).moves())

    def test_random_actions_win_as_random_games_do(self):
        batch, rewards = TIC_TAC_TOE.batch(1000, seed=4), []
        for _ in range(100):
            batch.step(batch.random_actions())
            rewards += batch.rewards[batch.finished, 0].tolist()
        self.assertAlmostEqual(rewards.count(1) / len(rewards), 737 / 1260, delta=0.02)

    def test_a_seed_repeats_chance(self):
        one, again, other = (POKER.batch(50, seed=seed).observations for seed in (1, 1, 2))
        self.assertEqual((np.array_equal(one, again), np.array_equal(one, other)), (True, False))

    def test_wrong_actions_change_nothing(self):
        batch = TIC_TAC_TOE.batch(3, seed=1)
        batch.step(np.zeros(6, np.uint8)[::2])
        before = arrays(batch)
        for kind, reason, actions in [
            (gamec.IllegalMove, "game 2: action 0 is not legal", [1, 1, 0]),
            (gamec.IllegalMove, "game 1: there is no action -1", [1, -1, 1]),
            (gamec.IllegalMove, "no action 4294967297", [1, 1, 2**32 + 1]),
            (gamec.InputError, r"shape \(3,\), not \(2,\)", [1, 1]),
            (gamec.InputError, "shape", [[1], [1], [1]]),
            (TypeError, "whole numbers", [1.0, 1.0, 1.0]),
            (TypeError, "whole numbers", [True] * 3),
            (TypeError, "whole numbers", None),
        ]:
            self.assertRaisesRegex(kind, reason, batch.step, actions)
            self.assert_same(arrays(batch), before)
        self.assertEqual([batch.state(index).actions() for index in range(3)], [list(range(1, 9))] * 3)
        self.assertRaisesRegex(ValueError, "read-only", batch.observations.fill, 0)

    def test_wrong_arrays_are_not_written(self):
        frozen = np.zeros((2, 9), np.bool_)
        frozen.flags.writeable = False
        for masks in [np.zeros((2, 8), np.bool_), np.zeros((2, 9)), np.zeros((9, 2), np.bool_).T, frozen]:
            self.assertRaisesRegex(gamec.InputError, "masks must be", TIC_TAC_TOE.batch, 2, masks=masks)
            self.assertFalse(masks.any())
        self.assertRaises(TypeError, TIC_TAC_TOE.batch, 2, observations=[])
        self.assertRaisesRegex(gamec.InputError, "count", TIC_TAC_TOE.batch, 0)

    def test_a_batch_can_be_reset_after_a_fault(self):
        game = gamec.loads(
            'game "g" players a, b\nstate n: 0..1 = 0\nmove up { say "up"; add 1 to n }\nlimit 9: draw'
        )
        batch = game.batch(2)
        start = arrays(batch)
        batch.step([0, 0])
        self.assertRaisesRegex(gamec.Fault, "game 0: ", batch.step, [0, 0])
        batch.reset()
        self.assert_same(arrays(batch), start)


class Secrets(unittest.TestCase):
    def test_an_observation_holds_only_the_players_own_card(self):
        batch = POKER.batch(200, seed=1)
        hands = [batch.state(index).variables(gamec.REFEREE)["hand"] for index in range(200)]
        self.assertEqual(len(set(map(str, hands))), 6)
        seen = {
            (str(hand["opener"]), planes.tobytes())
            for hand, planes in zip(hands, batch.observations, strict=True)
        }
        self.assertEqual((len(seen), len({planes for _, planes in seen})), (3, 3))

    def test_masks_that_would_tell_a_secret_must_be_asked_for(self):
        game = gamec.loads(TELLING)
        for learn in (lambda: game.batch(1), game.start().mask, lambda: GameEnv(game), lambda: TurnEnv(game)):
            with self.assertRaisesRegex(gamec.RulesError, "allow_leaks") as caught:
                learn()
            self.assertEqual([found.code for found in caught.exception.diagnostics], ["move-tells-secret"])
        self.assertEqual(game.with_actions(allow_leaks=True).batch(1).masks.tolist(), [[True, True]])


class OneAgent(unittest.TestCase):
    def test_it_passes_gymnasiums_checker_without_a_warning(self):
        made = [gymnasium.make("gamec/Game-v0", game=game).unwrapped for game in VARIED]
        made.append(
            gymnasium.make(
                "gamec/Game-v0", game="hex", rows=3, player=1, opponent=20, render_mode="ansi"
            ).unwrapped
        )
        for environment in made:
            with self.subTest(environment.game), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(environment)

    def test_the_agent_is_paid_for_its_own_seat(self):
        def lowest(_, mask):
            return mask.argmax()

        environment = GameEnv(TIC_TAC_TOE, player=1, opponent=lowest)
        self.assertEqual(environment.reset()[1]["action_mask"].tolist(), [0] + [1] * 8)
        self.assertEqual(
            [environment.step(action)[1:4] for action in (8, 7)], [(0, False, False), (-1, True, False)]
        )
        self.assertRaisesRegex(gamec.IllegalMove, "reset", environment.step, 5)

    def test_an_illegal_action_raises_or_else_forfeits(self):
        environment = GameEnv(TIC_TAC_TOE)
        self.assertRaises(gymnasium.error.ResetNeeded, environment.step, 0)
        environment.reset(seed=1)
        environment.step(4)
        played = environment.game_state.played()
        for action in (4, np.int64(4), 9, -1):
            self.assertRaises(gamec.IllegalMove, environment.step, action)
        self.assertRaises(TypeError, environment.step, 1.0)
        self.assertEqual(environment.game_state.played(), played)

        lenient = GameEnv(TIC_TAC_TOE, illegal_reward=-2)
        lenient.reset(seed=1)
        lenient.step(4)
        self.assertEqual(lenient.step(4)[1:3], (-2, True))

    def test_a_failing_opponent_changes_nothing(self):
        environment = GameEnv(TIC_TAC_TOE, opponent=lambda *_: 0)
        environment.reset()
        self.assertRaises(gamec.IllegalMove, environment.step, 0)
        self.assertEqual(environment.game_state.played(), [])
        self.assertRaisesRegex(gamec.InputError, "not a strength", GameEnv, TIC_TAC_TOE, opponent="mighty")

    def test_gymnasium_can_run_several_at_once(self):
        several = gymnasium.make_vec("gamec/Game-v0", 2, vectorization_mode="sync", game=TIC_TAC_TOE)
        _, info = several.reset(seed=1)
        ended = 0
        for _ in range(12):
            _, _, terminated, _, info = several.step(info["action_mask"].argmax(axis=1))
            ended += terminated.sum()
        self.assertGreaterEqual(ended, 4)


class SeveralAgents(unittest.TestCase):
    def test_each_agent_is_told_its_payoff_once_and_leaves(self):
        for game in (POKER, gamec.load("mao-zhua-laoshu-qi", move_limit=6)):
            environment, told = TurnEnv(game), []
            environment.reset(seed=1)
            for agent in environment.agent_iter():
                observation, reward, terminated, _, _ = environment.last()
                self.assertIn(observation, environment.observation_space(agent))
                with_masks = [one for one in game.players if environment.observe(one)["action_mask"].any()]
                self.assertEqual(with_masks, [] if terminated else [agent])
                told += [(agent, reward)] * terminated
                environment.step(None if terminated else observation["action_mask"].argmax())
            self.assertEqual(told, list(environment.game_state.payoffs.items()))

    def test_wrong_actions_change_nothing(self):
        environment = TurnEnv(TIC_TAC_TOE)
        environment.reset()
        environment.step(0)
        for action in (0, 9, None):
            self.assertRaises(gamec.IllegalMove, environment.step, action)
        self.assertEqual(
            (environment.agent_selection, environment.game_state.played()), (TIC_TAC_TOE.players[1], ["a1"])
        )
