/* Prints what a library with the prefix `game` counts, as JSON: census DEPTH PLAYOUTS [MOVE...]
 * A depth of 0 asks for the least that counts a few thousand. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "game.h"

enum { ENOUGH = 3000, DEEPEST = 12, STEPS = 100 };

static uint8_t mask[GAME_ACTIONS + 1];
static float planes[GAME_PLANES * GAME_ROWS * GAME_COLUMNS];

/* Of the masks and planes of a game in which the actions are picked by this same sum. */
static uint64_t batch_sum(game_state* state) {
  uint64_t random = 1, sum = 0;
  const game_batch batch = {1, &state, &random, NULL, NULL, NULL, mask, planes};
  if (game_batch_reset(&batch) < 0) exit(1);
  for (int step = 0; step < STEPS; ++step) {
    int32_t action = 0;
    uint64_t legal = 0;
    for (size_t i = 0; i < sizeof planes / sizeof *planes; ++i) sum = sum * 31 + (uint64_t)(int64_t)planes[i];
    for (int32_t i = 0; i < GAME_ACTIONS; ++i) {
      if (mask[i] && ((sum = sum * 31 + (uint64_t)i) >> 20) % ++legal == 0) action = i;
    }
    if (game_batch_step(&batch, &action) < 0) exit(1);
  }
  return sum;
}

int main(int argc, char** argv) {
  game_state* state = game_new();
  game_tally tally = {0};
  if (state == NULL) return printf("{\"lacks\": \"%s\"}\n", game_missing_cpu_feature()) < 0;
  if (argc < 3) return 2;
  int depth = atoi(argv[1]);
  if (depth == 0) {
    while (++depth < DEEPEST && game_perft(state, depth) < ENOUGH) continue;
  }
  if (game_playouts(state, 1, 0, (uint64_t)atoi(argv[2]), 100000, &tally) < 0) return 1;
  printf("{\"depth\": %d, \"perft\": %" PRId64 ", \"moves\": %" PRIu64 ", \"draws\": %" PRIu64
         ", \"wins\": [",
         depth, game_perft(state, depth), tally.moves, tally.draws);
  for (int player = 0; player < GAME_PLAYERS; ++player)
    printf("%s%" PRIu64, player ? ", " : "", tally.wins[player]);
  printf("], \"played\": [");
  for (int i = 3; i < argc; ++i) printf("%s%d", i > 3 ? ", " : "", game_play(state, argv[i]));
  printf("], \"batch\": %" PRIu64 "}\n", batch_sum(state));
  game_free(state);
  return 0;
}
