// Writes a game's symbols out as its model, checking types on the way. Definitions are expanded at each use,
// so players, directions, options and lists are known here and cost nothing later.
#pragma once

#include <optional>

#include <functional>
#include "model/game.h"
#include "resolve/symbols.h"

namespace gamec::elaborate {

struct Settings {
  std::vector<std::pair<std::string, std::string>> options;
  bool from_saved_game = false;  // then an option that is not given has the value that it had `formerly`
};

std::span<const resolve::BuiltIn> built_in_signatures();

// More text, read in a game's names. It comes with the game's declarations and what it adds to them, but
// without the game's moves and ends.
struct Query {
  enum class Reading : std::uint8_t { cells, number, flag, word, player, piece };
  model::Game game;
  const model::Term* term = nullptr;
  Reading reading = Reading::cells;
};
// For an editor. The query has no term if the value is a board, say, or a list.
struct Glimpse {
  std::string type;  // "a set of cells"
  Query query;
  int origin = abi::absent;  // of a path: the local that holds where it is walked from
};
struct Arrangement {
  model::Game game;
  model::Block block;
};

// The types that some uses of a name have, as the rules are written out.
std::vector<std::string> types_in_use(const resolve::Symbols& symbols,
                                      const std::function<bool(const ast::Name&)>& is_wanted);

struct Draft;

// The symbols must outlive it.
class Elaborated {
 public:
  // Null after an error.
  static std::unique_ptr<const Elaborated> make(const resolve::Symbols& symbols, const Settings& settings,
                                                Diagnostics& diagnostics);
  Elaborated(const resolve::Symbols& symbols, model::Game game, std::shared_ptr<const Draft> declared)
      : game(std::move(game)), symbols_(symbols), declared_(std::move(declared)) {}

  const model::Game game;

  // For tests and the REPL, as player `me`. Nothing after an error.
  std::optional<Query> query(const ast::Expression& expression, int me, Diagnostics& diagnostics) const;
  [[nodiscard]] std::optional<Glimpse> glimpse(
      const ast::Expression& expression) const;  // as the first player
  // Whether `me` is in check, if a notation of moves marks that.
  [[nodiscard]] std::optional<Query> check(int me) const;
  std::optional<Arrangement> arrangement(const ast::Statement& statement, int me,
                                         Diagnostics& diagnostics) const;

 private:
  const resolve::Symbols& symbols_;
  std::shared_ptr<const Draft> declared_;
};

}  // namespace gamec::elaborate
