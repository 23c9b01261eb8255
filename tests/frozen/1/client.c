/* Calls every function of version 1 of the C API, on tic-tac-toe built with the prefix ttt. */
#include <assert.h>
#include <string.h>

#include "ttt.h"

static void check_description(void) {
  const ttt_info* info = ttt_describe();
  assert(TTT_API_VERSION >= 1 && info->api_version == TTT_API_VERSION);
  assert(strcmp(info->id, "tic-tac-toe") == 0 && strcmp(TTT_ID, info->id) == 0 && strcmp(TTT_OPTIONS, "") == 0);
  assert(info->player_count == 2 && TTT_PLAYERS == 2 && info->piece_count == 1 && info->cell_count == TTT_CELLS);
  assert(info->row_count == TTT_ROWS && info->column_count == TTT_COLUMNS && info->plane_count == TTT_PLANES);
  assert(info->action_count == 9 && TTT_ACTIONS == 9 && !info->actions_in_parts && !TTT_ACTIONS_IN_PARTS);
  assert(info->move_size == sizeof(ttt_move) && !info->has_chance && !info->has_scores && !info->has_secrets);
  assert(strcmp(info->cells[5].name, "c2") == 0 && info->cells[5].column == 2 && info->cells[5].row == 1);
  assert(info->players[1] && info->pieces[0] && info->planes[0].name);
  assert(info->planes[0].minimum == 0 && info->planes[0].maximum == 1);
  assert(TTT_OK == 0 && TTT_BAD_ARGUMENT == -1 && TTT_NO_MEMORY == -2 && TTT_ILLEGAL_MOVE == -3);
  assert(TTT_BAD_POSITION == -4 && TTT_GAME_OVER == -5 && TTT_UNAVAILABLE == -6 && TTT_FAULT == -100);
  assert(TTT_CHANCE == -1 && TTT_NOBODY == -2 && TTT_REFEREE == -3 && *ttt_status_text(TTT_GAME_OVER));
}

static void check_play(ttt_state* state) {
  const ttt_move* moves;
  ttt_move move;
  ttt_tally tally = {0, 0, 0, {0}};
  ttt_state* copy = ttt_clone(state);
  char text[200];
  int32_t cells[TTT_MOVE_CELLS], pieces[TTT_CELLS], owners[TTT_CELLS];
  int64_t scores[TTT_PLAYERS];
  uint64_t random = 1;
  double probability;
  float rewards[TTT_PLAYERS];

  assert(ttt_moves(state, &moves) == 9 && ttt_perft(state, 4) == 9 * 8 * 7 * 6 && ttt_player(state) == 0);
  assert(ttt_playouts(state, 1, 0, 50, 9, &tally) == TTT_OK && tally.unfinished == 0 && tally.moves >= 250);
  assert(tally.wins[0] + tally.wins[1] + tally.draws == 50);
  assert(ttt_read_move(state, "b2", &move) == TTT_OK && ttt_move_cells(&move, cells) == 1 && cells[0] == 4);
  assert(ttt_move_text(&move, text, sizeof text) == 2 && strcmp(text, "b2") == 0);
  assert(ttt_apply(state, &move) == TTT_OK && ttt_apply(state, &move) == TTT_ILLEGAL_MOVE && *ttt_error(state));
  assert(ttt_hash(copy) != ttt_hash(state) && ttt_apply_unchecked(copy, &move) == TTT_OK);
  assert(ttt_hash(copy) == ttt_hash(state) && !ttt_was_concealed(state));
  assert(ttt_board(state, TTT_REFEREE, pieces, owners) == TTT_OK);
  assert(pieces[4] == 0 && owners[4] == 0 && pieces[0] == -1 && owners[0] == TTT_NOBODY);
  assert(ttt_scores(state, 0, scores) == TTT_UNAVAILABLE && ttt_play_chance(state, &random) == 0);
  assert(ttt_chance_outcomes(state, &moves, &probability) == TTT_UNAVAILABLE);
  assert(ttt_position_text(state, TTT_REFEREE, text, sizeof text) > 0 && ttt_reset(copy) == TTT_OK);
  assert(ttt_set_position(copy, text) == TTT_OK && ttt_hash(copy) == ttt_hash(state));
  assert(!ttt_play(state, "a1") && !ttt_play(state, "a2") && !ttt_play(state, "b1") && !ttt_play(state, "c2"));
  assert(ttt_copy(copy, state) == TTT_OK && ttt_is_over(copy) && ttt_winners(copy) == 1);
  assert(ttt_rewards(copy, rewards) == TTT_OK && rewards[0] == 1 && rewards[1] == -1);
  ttt_free(copy);
}

static void check_learning(ttt_state* state) {
  ttt_move move;
  char text[8];
  uint8_t mask[TTT_ACTIONS], finished;
  float planes[TTT_PLANES][TTT_ROWS][TTT_COLUMNS], rewards[TTT_PLAYERS];
  uint64_t random = 1;
  int32_t player, action = 5;
  const ttt_batch batch = {1, &state, &random, &player, &finished, rewards, mask, &planes[0][0][0]};

  assert(ttt_batch_reset(&batch) == TTT_OK && player == 0 && ttt_legal_actions(state, mask) == 9);
  assert(ttt_read_move(state, "c2", &move) == TTT_OK && ttt_action(state, &move) == action);
  assert(ttt_action_text(action, text, sizeof text) == 2 && strcmp(text, "c2") == 0);
  assert(ttt_batch_step(&batch, &action) == TTT_OK && player == 1 && !finished && !mask[action]);
  assert(ttt_act(state, 0) == TTT_OK && ttt_observe(state, 0, &planes[0][0][0]) == TTT_OK);
  assert(planes[0][1][2] == 1 && planes[1][0][0] == 1 && planes[0][0][0] == 0);
}

int main(void) {
  ttt_state* state = ttt_new();
  check_description();
  check_play(state);
  check_learning(state);
  ttt_free(state);
  return 0;
}
