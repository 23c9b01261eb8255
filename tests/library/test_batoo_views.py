"""What each player of Batoo is shown. The values are worked out from its rules."""

import unittest

from tests.support import gamec

BASES = ["d4", "d5", "d6", "h4", "h5", "h6"]
BLACK_STARTS = [*BASES, "1", "0"]  # White gets 1 point


def seen_by(player, moves):
    """The position and the record of the moves."""
    *_, position, record = gamec.play("batoo", [*moves, f":view {player}", ":history"], "--interpret")
    return position | {"record": record["message"]}


class Views(unittest.TestCase):
    def assert_secret(self, player, one_game, other_game):
        self.assertEqual(seen_by(player, one_game), seen_by(player, other_game))
        self.assertNotEqual(seen_by("all", one_game), seen_by("all", other_game))

    def test_picks_are_secret_until_the_sixth(self):
        self.assert_secret("white", ["d4", "d5", "d6", "h4"], ["a1", "f1", "h4", "h4"])
        self.assert_secret("black", [*BASES[:3], "h4", "h5"], [*BASES[:3], "d4", "c3"])
        self.assertEqual(sorted(seen_by("white", BASES)["board"]), BASES)

    def test_a_bid_is_secret_until_both_are_made(self):
        self.assert_secret("white", [*BASES, "0"], [*BASES, "50"])
        self.assert_secret("white", [*BASES, "4", "4", "0"], [*BASES, "4", "4", "50"])
        self.assertEqual(seen_by("white", [*BASES, "7", "2"])["state"]["bid"], {"black": 7, "white": 2})

    def test_a_hidden_stone_shows_in_no_board_score_or_list_of_moves(self):
        for point in ("f1", "c3", "h3"):  # a plus point, a minus point, and one beside White's stones
            self.assert_secret("white", [*BLACK_STARTS, "f6=hidden"], [*BLACK_STARTS, f"{point}=hidden"])

    def test_its_owner_sees_the_stone_and_its_worth(self):
        moves = [*BLACK_STARTS, "f1=hidden"]
        black, white = seen_by("black", moves), seen_by("white", moves)
        self.assertEqual(("f1" in black["board"], black["scores"]), (True, {"black": 5, "white": 1}))
        self.assertEqual(("f1" in white["board"], white["scores"]), (False, {"black": 0, "white": 1}))
        self.assertEqual(white["last_move"], "?=hidden")

    def test_the_stone_and_its_worth_appear_together(self):
        for last, white_score in ((["f1"], 1), (["f1=scan"], 1 - 2), (["pass", "pass"], 1)):
            white = seen_by("white", [*BLACK_STARTS, "f1=hidden", *last])
            self.assertEqual(white["board"]["f1"]["owner"], "black")
            self.assertEqual(white["scores"], {"black": 5, "white": white_score})

    def test_a_hidden_move_that_captures_is_in_plain_sight(self):
        white = seen_by("white", ["a2", "d5", "d6", "a1", "h5", "h6", "1", "0", "b1=hidden"])
        self.assertEqual((white["last_move"], white["board"]["b1"]["owner"]), ("b1=hidden", "black"))
