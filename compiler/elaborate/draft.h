// A game while it is being written out: its model so far, and where each declaration went.
#pragma once

#include "board/board.h"
#include "elaborate/value.h"
#include "model/game.h"
#include "resolve/symbols.h"

namespace gamec::elaborate {

// A track that crosses itself, as directions that do not. Each begins where the one before it ends.
struct Route {
  std::vector<int> segments;
  bool is_ring = false;
};

struct Draft {
  model::Game game;
  std::optional<board::Board> board;
  std::vector<int> facings;
  std::vector<std::string> absent_seats;          // that the options leave out
  std::map<const resolve::Symbol*, int> indices;  // of slots, kinds, stages and histories
  std::map<const resolve::Symbol*, Value> options;
  std::map<std::vector<std::int64_t>, Value> clusters;
  std::map<std::pair<const ast::Picture*, std::string>, Value> placings;
  std::vector<std::shared_ptr<const ast::Cells>> spelt_out;  // such as `a1..d1`
  std::vector<Route> routes;
  std::set<int> stages_at_once;
  std::map<const model::Term*, std::vector<Range>> property_values;  // closer than the one range of each
  std::vector<int> teams;                                            // of each player
  std::map<int, Values> items;  // by slot: the values of an enumeration, or what a pile can hold
  std::map<int, std::vector<const model::Term*>>
      first_values;                   // by slot: what it holds at first, for each player
  std::vector<model::Block> hidings;  // for each viewer: what follows the game's own `view`
  int last_move = abi::absent;        // the slots of these built-in names, once a rule reads them
  int turn_number = abi::absent;
  const ast::Expression* check = nullptr;  // the condition that a notation of moves marks with `+`
  bool has_neutral = false;
  bool reads_last_mover = false;
  bool is_finished = false;  // then it serves a query, which cannot add to the state

  // These return an index into the game's list.
  int word(const std::string& text);
  int rule(const resolve::Symbol& symbol);
  int add_local(const std::string& name, model::Sort sort, Range range);
  int add_slot(abi::Slot slot);  // under a name that no other has
  int fault(const i18n::Message& cause, const Span& span, int rule);

 private:
  std::map<std::string, int> words_;
  std::map<const resolve::Symbol*, int> rules_;
};

}  // namespace gamec::elaborate
