#include "editor/illustration.h"

#include "ast/parts.h"
#include "explain/wording.h"
#include "interpret/interpreter.h"
#include "workbench/values.h"

namespace gamec::editor {
namespace {

constexpr std::int64_t patience = 1'000'000;  // steps of the interpreter: some hundredths of a second
constexpr std::uint64_t most_games = 8;

// The cells from which to try a path, the middle ones first.
std::vector<int> origins(const abi::Board& board) {
  std::vector<abi::Cell> cells = board.cells;
  std::ranges::sort(cells, {}, [&](const abi::Cell& cell) {
    const auto across = (2 * cell.column) + 1 - std::ssize(board.column_names);
    const int up = (2 * cell.row) + 1 - board.rows;
    return std::pair((across * across) + (up * up), cell.bit);
  });
  std::vector<int> bits;
  for (const abi::Cell& cell : cells) bits.push_back(cell.bit);
  return bits;
}

class Illustrator {
 public:
  Illustrator(const model::Game& game, const elaborate::Glimpse& glimpse) : game_(game), glimpse_(glimpse) {}

  Illustration run() {
    const abi::Description& description = game_.description;
    const auto visit = [&](const interpret::Position& position, const std::uint64_t* history,
                           const std::vector<interpret::Text>& played) {
      if (look(position, history, std::ssize(played))) throw interpret::Observer::OutOfPatience();
    };
    for (std::uint64_t seed = 0; seed < most_games && !is_done_ && observer_.patience > 0; ++seed)
      interpret::wander(game_, seed, observer_, visit);
    const bool is_set = glimpse_.query.reading == elaborate::Query::Reading::cells;
    if (!is_done_ && is_set && !description.board.is_absent) {
      result_.caption = tr("It has no cell in any of the few positions that were tried.");
      result_.scene.emplace(draw::Scene{description, description.start});
    }
    return std::move(result_);
  }

 private:
  bool look(const interpret::Position& position, const std::uint64_t* history, std::ptrdiff_t moves) {
    const abi::Description& description = game_.description;
    const elaborate::Query& query = glimpse_.query;
    const std::string player = game::player_called(description, 0);
    const std::string when = moves == 0 ? tr("At the start, for {}", player)
                                        : tr_n("After {} random move, for {}",
                                               "After {} random moves, for {}", moves, moves, player);
    if (query.reading != elaborate::Query::Reading::cells) {
      result_.caption = tr("{}: {}", when,
                           workbench::answer(game_, query, position.words.data(), history, &observer_).text);
      return is_done_ = true;
    }
    interpret::Evaluator terms(query.game, history, &observer_);
    const bool is_path = glimpse_.origin != abi::absent;
    for (const int origin : is_path ? origins(description.board) : std::vector<int>(1)) {
      CellSet from;
      from.insert(origin);
      if (is_path) terms.assign(glimpse_.origin, {from});
      const CellSet cells = terms.cells(query.term, {&position});
      if (cells.empty()) continue;
      const std::string names = explain::cell_names(description, cells);
      result_.caption =
          is_path ? tr("{}, from {}: {}", when, game::cells_text(description.board, {origin}), names)
                  : tr("{}: {}", when, names);
      result_.scene.emplace(draw::Scene{description, position.words,
                                        is_path ? std::vector{origin} : std::vector<int>(), cells.members()});
      return is_done_ = true;
    }
    return false;
  }

  const model::Game& game_;
  const elaborate::Glimpse& glimpse_;
  interpret::Observer observer_{.patience = patience};
  Illustration result_{glimpse_.type};
  bool is_done_ = false;
};

// From the outermost to the innermost.
void add_enclosing(const ast::Parts& parts, Point point, std::vector<const ast::Expression*>& found) {
  for (const ast::Expression* part : parts.expressions) {
    if (!covers(part->span, point)) continue;
    found.push_back(part);
    return add_enclosing(ast::parts_of(*part), point, found);
  }
  for (const ast::Block* block : parts.blocks) {
    for (const ast::Statement& statement : *block) {
      if (covers(statement.span, point)) return add_enclosing(ast::parts_of(statement), point, found);
    }
  }
}

ast::Parts all_parts(const ast::File& file) {
  ast::Parts all;
  const auto add = [&](const ast::Parts& parts) {
    all.expressions.insert(all.expressions.end(), parts.expressions.begin(), parts.expressions.end());
    all.blocks.insert(all.blocks.end(), parts.blocks.begin(), parts.blocks.end());
  };
  for (const ast::Declaration* declaration : file.all<ast::Declaration>()) {
    add(ast::parts_of(*declaration));
    if (const auto* piece = as<ast::Piece>(*declaration)) {
      for (const auto& property : piece->properties) add(ast::parts_of(*property));
    }
  }
  for (const ast::Test* test : file.all<ast::Test>()) {
    for (const ast::TestStep& step : test->steps) {
      if (const auto* arrange = as<ast::TestStep::Arrange>(step)) add(ast::parts_of(arrange->statement));
      if (const auto* expect = as<ast::TestStep::Expect>(step)) add({{&expect->condition}});
    }
  }
  return all;
}

// Read on its own, such a variable would be unknown, or taken for a declared name.
bool has_outer_variable(const Reading& reading, const Span& span) {
  for (auto one = reading.occurrences.lower_bound({span.source, span.line, span.column});
       one != reading.occurrences.end() && one->first.source == span.source &&
       covers(span, start_of(one->first));
       ++one) {
    const auto is_outside = [&](const Span& home) {
      return home.source != span.source || !covers(span, start_of(home));
    };
    if (one->second.role == Occurrence::Role::variable && std::ranges::any_of(one->second.homes, is_outside))
      return true;
  }
  return false;
}

std::optional<Illustration> illustration(const driver::Program& program, const ast::Expression& expression) {
  const std::optional<elaborate::Glimpse> glimpse = program.elaborated().glimpse(expression);
  if (!glimpse) return std::nullopt;
  return glimpse->query.term == nullptr ? Illustration{glimpse->type}
                                        : Illustrator(program.game(), *glimpse).run();
}

}  // namespace

std::optional<Subject> subject_at(const Reading& reading, const driver::Program& program, Point point) {
  std::vector<const ast::Expression*> enclosing;
  add_enclosing(all_parts(*reading.file), point, enclosing);
  const Occurrence* name = reading.at(point);
  const bool is_call = !enclosing.empty() && name != nullptr && is<ast::Call>(*enclosing.back()) &&
                       as<ast::Call>(*enclosing.back())->name.span == name->span;
  if (name != nullptr && !is_call && covers(name->span, point)) {
    if (name->symbol == nullptr || name->symbol->space() != resolve::Space::value) return std::nullopt;
    return Subject{name->span,
                   illustration(program, {ast::Call{{name->name, name->span}, {}, name->span}, name->span})};
  }
  if (enclosing.empty() || has_outer_variable(reading, enclosing.back()->span)) return std::nullopt;
  return Subject{enclosing.back()->span, illustration(program, *enclosing.back())};
}

Illustration board_at(const Reading& reading, const driver::Program& program, Point point) {
  std::optional<Subject> subject = subject_at(reading, program, point);
  if (subject && subject->shown && subject->shown->scene) return std::move(*subject->shown);
  return {{}, tr("The set-up"), draw::Scene{program.description(), program.description().start}};
}

}  // namespace gamec::editor
