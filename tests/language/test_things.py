"""Piles, stacks, odds and hand-overs, against small models of their rules."""

import itertools
import json
import random
from collections import Counter

from tests.support import gamec

CELLS = ["a1", "b1", "c1"]
DEPTH = 4


def stack_operations():
    """Each is a statement, and what it does to stacks that are lists from the top down."""
    for at, to in itertools.product(CELLS, repeat=2):
        for count, source in ((1, f"top({at})"), (2, f"top({at}, 2)"), (DEPTH, at)):
            for word in ("onto", "under", "to"):

                def shift(stacks, at=at, to=to, count=count, word=word):
                    moved, stacks[at] = stacks[at][:count], stacks[at][count:]
                    stacks[to] = {"onto": moved + stacks[to], "under": stacks[to] + moved, "to": moved}[word]

                yield f"shift {source} {word} {to}", shift
    for at, piece in itertools.product(
        CELLS, itertools.product(("black", "white", "neutral"), ("disc", "cap"))
    ):
        name = " ".join(piece)
        yield f"put {name} onto {at}", lambda stacks, at=at, piece=piece: stacks[at].insert(0, piece)
        yield f"put {name} under {at}", lambda stacks, at=at, piece=piece: stacks[at].append(piece)
        yield f"put {name} on {at}", lambda stacks, at=at, piece=piece: stacks.update({at: [piece]})
    for at in CELLS:
        yield f"remove top({at})", lambda stacks, at=at: stacks.update({at: stacks[at][1:]})
    yield "shift anywhere along east", lambda stacks: stacks.update(a1=[], b1=stacks["a1"], c1=stacks["b1"])


class Things(gamec.TestCase):
    def game(self, text):
        path = self.folder / "things.game"
        path.write_text(f'game "things"\n{text}', encoding="utf-8")
        return path

    def passes(self, text):
        for engine in gamec.ENGINES:
            self.assertRegex(
                gamec.output("test", self.game(text), *engine), r"(?m)^[1-9]\d* passed, 0 failed$"
            )

    def test_stacks_behave_as_lists_do(self):
        dice, operations = random.Random(1), list(stack_operations())
        stacks, moves, steps = {at: [] for at in CELLS}, "", ""
        for number in range(1, 41):
            after = None
            while after is None or after == stacks or max(map(len, after.values())) > DEPTH:
                statement, change = dice.choice(operations)
                after = {at: list(pieces) for at, pieces in stacks.items()}
                change(after)
            stacks = after
            moves += f"if number == {number} {{ {statement} }}\n"
            steps += f'play "{number}"\n'
            for at, pieces in stacks.items():
                steps += f"expect height({at}) == {len(pieces)}\n"
                for depth, (owner, kind) in enumerate(pieces, 1):
                    steps += f"expect {at} in (at_depth({depth}, {owner}) and at_depth({depth}, {kind}))\n"
        self.passes(f"""
            players black, white
            board squares(3, 1)
            piece disc, cap
            stacks up to {DEPTH}
            move act {{ choose number in 1..40 {moves} }}
            limit 99: draw
            test "steps" {{ {steps} }}""")

    def test_state_goes_with_its_piece(self):
        self.passes("""
            players solo
            board squares(3, 2)
            piece tile
            state worth: 1..9 per piece = 1
            setup { put tile on a1 b1  set worth(a1) = 5  set worth(b1) = 8 }
            move one: from mine along east
            move all { say "all"  shift mine along north }
            move fresh { say "fresh"  put tile on b1 }
            limit 9: draw
            test "a capture" { play "a1-b1"  expect worth(b1) == 5 and worth(a1) == 1 }
            test "all at once" { play "all"  expect worth(a2) == 5 and worth(b2) == 8 and worth(b1) == 1 }
            test "a new piece" { play "fresh"  expect worth(b1) == 1 }""")

    def test_piles_count_their_duplicates(self):
        self.passes("""
            players first, second
            pile deck = 2 of 1..3, 7
            pile hand of deck per player
            state total: 0..99 = 0
            move tally { say "tally"  for card in deck: add card to total }
            move grab { say "grab"  add deck to hand as opponent  take deck from deck }
            limit 9: draw
            test "sums" {
              expect count(deck) == 7 and sum(deck) == 19 and deck(2) == 2 and deck(5) == 0
              expect count(every card in deck where card < 3) == 4 and sum(every card in deck give card * card) == 77
              expect nth(deck, 2) == 1 and nth(deck, 3) == 2 and nth(deck, 7) == 7
              play "tally" "grab"
              expect total == 19 and none(deck) and count(hand) == 7 and none(hand as second)
            }""")

    def test_names_last_through_every_hand_over(self):
        self.passes("""
            players first, second
            board squares(4, 1)
            piece stone
            state total: 0..999 = 0
            move bet {
              choose at in empty
              let so_far = column_of(at)
              repeat column_of(at) { roll face in 1..3  set so_far = min(so_far * face, 99) }
              choose bonus in 1..2 by opponent
              choose other in empty except at
              put stone on at or other
              set total = so_far + 100 * bonus
            }
            limit 99: draw
            test "two dice, a bonus and a second cell" {
              play "b1"  expect moves "1" "2" "3"
              play "3" "2"  expect moves "1" "2"
              play "2"  expect moves "a1" "c1" "d1"
              play "d1"  expect total == 212 and first == b1 d1 and me == second
            }""")
        answers = gamec.play(self.folder / "things.game", ["a1", "1", "1", "b1"])
        self.assertEqual(
            [answer["player"] for answer in answers], ["first", "chance", "second", "first", "second"]
        )

    def test_a_loop_of_rolls_may_follow_one_that_makes_no_pass(self):
        path = self.game("""
            players first, second
            state dice_left: 0..2 per player = 2
            state face: 1..3 = 1
            rule shake before every turn: for me in everyone { repeat dice_left { roll face in 1..3 } }
            move lose_all { say "lose"  set dice_left = 0 }
            limit 99: draw""")
        self.assertEqual(gamec.output("perft", path, 8).strip(), str(3**4 * 3**2))

    def test_a_track_that_crosses_itself_is_one_direction(self):
        self.passes("""
            players solo
            board squares(6, 6)
            piece stone
            define outer = track(a2..f2, e1..e6, f5..a5, b6..b1, a2)
            move go: from mine along outer
            limit 9: draw
            test "also as the member of a list" {
              expect count(outer) == 1
              expect (c2 -> (every way in outer give way[6 of anywhere])) == e3
            }""")

    def test_random_games_follow_the_odds(self):
        seven = sum(sum(faces) == 7 for faces in itertools.product(range(1, 7), repeat=2)) / 36
        for outcome, chance in (
            ("roll total in dice(2, 1..6)  set won = total == 7", seven),
            ("draw ball from urn  draw other from urn  set won = ball == other", (5 * 4 + 2 * 1) / (8 * 7)),
            (
                "roll big in (true weight 1, false weight 4), at in anywhere  set won = big and at in a1",
                1 / 15,
            ),
        ):
            path = self.game(f"""
                players lucky, other_one
                board squares(3, 1)
                piece stone
                pile urn = 5 of "red", 2 of "green", "blue"
                state won: flag = false
                move try {{ say "try"  {outcome} }}
                end over: win when me == lucky and won
                end lost: lose when me == lucky and turn_owner == other_one""")
            for flags in (["--lanes", "1"], ["--lanes", "8"]):
                tally = json.loads(
                    gamec.output("bench", path, "--playouts", 200_000, "--seed", 1, "--json", *flags)
                )
                self.assertAlmostEqual(tally["wins"]["lucky"] / 200_000, chance, delta=0.005, msg=outcome)

    def test_a_shape_is_laid_in_each_of_its_turns_and_flips(self):
        ell = {(0, 0), (0, 1), (0, 2), (1, 0)}
        for manner, flips, turns in (("", (1, -1), 4), (', "turned"', (1,), 4), (', "as drawn"', (1,), 1)):
            laid = set()
            for flip, turn, x, y in itertools.product(flips, range(turns), range(5), range(4)):
                cells = {(flip * dx, dy) for dx, dy in ell}
                for _ in range(turn):
                    cells = {(dy, -dx) for dx, dy in cells}
                if all(0 <= x + dx < 5 and 0 <= y + dy < 4 for dx, dy in cells):
                    laid.add(
                        "-".join(
                            f"{'abcde'[column]}{row + 1}"
                            for row, column in sorted((y + dy, x + dx) for dx, dy in cells)
                        )
                    )
            path = self.game(f'''players solo board squares(5, 4) piece tile limit 1: draw
                move lay: choose cells in placings("""\nX .\nX .\nX X\n"""{manner})''')
            self.assertEqual(Counter(gamec.play(path, [])[0]["moves"]), Counter(laid))

    def test_only_the_best_and_one_of_each_is_a_move(self):
        self.passes("""
            players solo
            board squares(3, 3)
            piece stone
            move walk {
              choose at in a1
              let passed = nowhere
              repeat 1..2 { choose onto_it in at -> (north or east)  add onto_it to passed  set at = onto_it }
            } with most count(passed) with distinct at
            limit 9: draw
            test "two steps, and one way to b2" { expect moves "a1-b1-c1" "a1-b1-b2" "a1-a2-a3" }""")

    def test_a_leg_goes_straight_over_a_crossing(self):
        self.passes("""
            players solo
            board points(3, 3)
            piece stone
            define eight = track(a2..c2, c3, b3..b1, a1, a2)
            move wait: say "wait"
            limit 9: draw
            test "a figure of eight" {
              expect (a2 -> eight[2 of anywhere]) == c2
              expect (c3 -> eight[3 of anywhere]) == b1
              expect (b1 -> eight[4 of anywhere]) == c2
              expect (c2 -> reversed(eight)[2 of anywhere]) == a2
              expect (a2 -> eight[pick some (not c2), c2]) == b2
              expect (a2 -> eight[some (not c2)]) == b2
            }""")

    def test_each_seat_sees_the_board_its_own_way(self):
        self.passes("""
            players south_ facing north, west_ facing east, north_ facing south, east_ facing west
            teams (south_, north_), (west_, east_)
            board squares(4, 4)
            piece stone
            setup: for me in everyone: put stone on b1 as I sit
            move step: from mine along right[empty]
            end corner: win when (d1 as I sit) in mine
            test "a quarter turn each" {
              expect west_ == a3 and north_ == c4 and east_ == d2 and enemy == a3 d2
              expect mirrored(a1 b2) == d1 c2 and row_of(a3) == 3 and (row_of(a3) as west_) == 1
              play "b1-c1" "a3-a2" "c4-b4" "d2-d3" "c1-d1"
              expect (south_, north_) wins
            }""")

    def test_the_new_words_are_still_names(self):
        self.passes(
            """
            players weight, sit
            board squares(3, 1)
            piece under, onto
            option stacks: 1..2 = 1 formerly teams
            define teams = 2
            define take(roll) = roll
            state pile: 0..9 per cell = 0
            setup """
            + '""" . X . """'
            + """ with "X": weight under
            move roll { choose roll in empty  put weight onto on roll  put sit take(under) on b1  add stacks to pile(roll) }
            limit 9: draw
            test "names" { play "a1"  expect onto == a1 and pile(a1) == 1 and (sit and under) == b1 }"""
        )

    def test_a_corner_turns_from_the_last_step(self):
        steps = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
        free = {(x, y) for x in range(6) for y in range(6)} - {(2, 3), (3, 1), (4, 4), (1, 2)}

        def onward(walks, turns):
            moved = (
                (x + steps[way][0], y + steps[way][1], way)
                for x, y, last in walks
                for way in ((last + turn) % 8 for turn in turns)
            )
            return {walk for walk in moved if walk[:2] in free}

        def names(walks):
            return " ".join(sorted({f"{'abcdef'[x]}{y + 1}" for x, y, _ in walks})) or "nowhere"

        first = onward({(2, 2, 0)}, (0, 2, 4, 6))
        slid, wandered = set(first), set(first)
        for _ in range(36):
            slid |= onward(slid, (0,))
            wandered |= onward(wandered, (0, 2, 4, 6))
        expected = {
            "orthogonal[some empty] then corner(135)[empty]": onward(slid, (1, 7)),
            "orthogonal[empty] then corner(90)[empty] then corner(45)[empty]": onward(
                onward(first, (2, 6)), (3, 5)
            ),
            "orthogonal[empty] then here[empty] then corner(180)[empty]": onward(first, (0,)),
            "some orthogonal[empty] then corner(135)[empty]": onward(wandered, (1, 7)),
        }
        checks = "\n".join(f"expect (c3 -> {path}) == {names(ends)}" for path, ends in expected.items())
        self.passes(f"""players a, b  board squares(6, 6)  piece stone
            setup: put stone on c4 d2 e5 b3
            move wait: say "wait"  limit 2: draw
            test "corners" {{ {checks} }}""")

    def test_nobody_sees_what_was_chosen_at_once_until_all_have_chosen(self):
        path = self.game("""players a, b, c
            state bid: 0..3 per player = 0  state total: 0..9 = 0
            stage bidding by everyone  setup: next bidding
            move offer in bidding { choose amount in 1..3; set bid = amount }
            move decline in bidding: say "decline"
            rule count_up after bidding: set total = sum(every me in everyone give bid)
            move wait: say "wait"  limit 9: draw""")
        for engine in gamec.ENGINES:
            seen = [
                gamec.play(path, [first, "2", ":view c", ":history", "1"], *engine)
                for first in ("3", "1", "decline")
            ]
            self.assertEqual(seen[0][3:5], seen[1][3:5])
            self.assertEqual(seen[0][3:5], seen[2][3:5])
            self.assertEqual(seen[0][5]["state"], {"bid": {"a": 3, "b": 2, "c": 1}, "total": 6})
            self.assertEqual(seen[0][5]["player"], "a")

    def test_the_preludes_stacks_and_odds(self):
        rules = """players a, b  board squares(2, 1)  piece disc  stacks up to 4
            setup { put a on a1 b1; put b onto a1; put a onto a1; put b under b1 }
            move try { say "try"; roll hit in odds(1, 4); if hit { remove a1 } }  limit 4: draw
            test "stacks" {
              expect at_bottom(a) == a1 and at_bottom(b) == b1
              expect count_in(a1, a) == 2 and count_in(a1, b) == 1 and count_in(b1, disc) == 2
            }"""
        self.passes(rules)
        self.assertEqual(gamec.play(self.game(rules), ["try"])[1]["odds"], {"true": 0.25, "false": 0.75})

    def test_a_swap_hands_over_the_first_turn(self):
        self.passes("""players a, b  board squares(3, 3)  piece stone, flag
            move place { choose at in empty; put flag on at }  limit 9: draw
            use "swap-rule"
            replace define swapped(at) = cell(row_of(at) as a, column_of(at))
            test "mirrored" {
              expect illegal "swap"
              play "c1" "swap"
              expect (b and flag) == a3 and occupied == a3 and me == a
              play "a1"
              expect illegal "swap"
            }""")
