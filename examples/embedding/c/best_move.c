/* Picks a move of Connect Four by trying each one in random games, after the moves on the command line.
 *
 *   gamec build connect-four --emit obj -o c4.o --prefix c4
 *   cc -I. best_move.c c4.o -o best_move
 *   ./best_move d1 d2 e1 e2 f1 f2 */
#include <stdio.h>
#include <stdlib.h>

#include "c4.h"

enum { GAMES = 2000, LONGEST_GAME = C4_CELLS, SEED = 1 };

static int64_t must(int64_t result) {
  if (result < 0) {
    fprintf(stderr, "%s\n", c4_status_text(result));
    exit(EXIT_FAILURE);
  }
  return result;
}

/* The share of the points that a player gets from a state. A draw is half a point. */
static double prospects(const c4_state* state, int player) {
  c4_tally tally = {0, 0, 0, {0}};
  float rewards[C4_PLAYERS];
  if (c4_is_over(state)) {
    must(c4_rewards(state, rewards));
    return (rewards[player] + 1) / 2;
  }
  must(c4_playouts(state, SEED, 0, GAMES, LONGEST_GAME, &tally));
  return ((double)tally.wins[player] + (double)tally.draws / 2) / GAMES;
}

int main(int argc, char** argv) {
  c4_state* state = c4_new();
  c4_state* trial = c4_new();
  const c4_move* moves = NULL;
  char best[16] = "none";
  double best_share = -1;
  if (state == NULL || trial == NULL) must(C4_NO_MEMORY);

  for (int i = 1; i < argc; ++i) {
    if (c4_play(state, argv[i]) < 0) {
      fprintf(stderr, "%s\n", c4_error(state));
      return EXIT_FAILURE;
    }
  }

  const int64_t count = must(c4_moves(state, &moves));
  for (int64_t i = 0; i < count; ++i) {
    must(c4_copy(trial, state));
    must(c4_apply_unchecked(trial, &moves[i]));
    const double share = prospects(trial, c4_player(state));
    if (share > best_share) {
      best_share = share;
      must(c4_move_text(&moves[i], best, sizeof best));
    }
  }
  printf("%s\n", best);

  c4_free(trial);
  c4_free(state);
  return EXIT_SUCCESS;
}
