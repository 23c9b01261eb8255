// The game's declarations, in the order in which they depend on each other.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "abi/engine.h"
#include "base/limits.h"
#include "check/elaborator.h"
#include "check/layout.h"
#include "check/names.h"
#include "check/size.h"
#include "check/text_shape.h"

namespace gamec::check {

using Kind = ast::Item::Kind;

Elaborator::Elaborator(const Flat& flat, std::set<std::string> assigned, Diagnostics& diagnostics,
                       model::Game& game)
    : flat_(flat),
      assigned_(std::move(assigned)),
      diagnostics_(diagnostics),
      game_(game),
      description_(game.description),
      terms_(game) {
  for (const Declaration* rule : flat.order) {
    if (rule->attachment != nullptr) attachments_.push_back(rule);
  }
}

void Elaborator::each(Kind kind, void (Elaborator::*declare)(const Declaration&)) {
  for (const Declaration* declaration : flat_.all(kind)) attempt([&] { (this->*declare)(*declaration); });
}

void Elaborator::elaborate(const Options& options) {
  options_ = options;
  description_.about = flat_.about;
  const std::size_t errors = diagnostics_.error_count();
  for (const Declaration* declaration : flat_.all(Kind::option)) attempt([&] { option(*declaration); });
  check_attachments();
  const bool has_players = attempt([&] { declare_players(); });
  const bool has_pieces = attempt([&] { declare_pieces(); });
  if (!attempt([&] { declare_board(); }) || !has_players || !has_pieces) return;
  each(Kind::state, &Elaborator::declare_field);
  description_.stages.push_back({"main"});
  for (int i = 0; i < game_.players(); ++i) description_.stages[0].deciders.push_back(i);
  each(Kind::stage, &Elaborator::declare_stage);
  for (const Declaration* history : flat_.all(Kind::history)) {
    indices_[history] = static_cast<int>(game_.histories.size());
    game_.histories.emplace_back();
  }
  attempt([&] { declare_setup(); });
  each(Kind::move, &Elaborator::declare_move);
  attempt([&] { declare_turns_and_views(); });
  declare_ends();
  each(Kind::history, &Elaborator::declare_history);
  each(Kind::region, &Elaborator::declare_region);
  each(Kind::notation, &Elaborator::declare_notation);
  check_options();
  if (diagnostics_.error_count() > errors || diagnostics_.has_errors()) return;
  attempt([&] {
    required("move", "move step: from mine along orthogonal[empty]");
    for (int stage = 0; stage < std::ssize(description_.stages); ++stage) {
      const Declaration* declared = flat_.find(Space::stage, description_.stages[stage].name);
      if (declared != nullptr && std::ranges::none_of(game_.moves, [&](const model::Move& move) {
            return move.is_offered_in(stage);
          })) {
        warn("stage-without-move", declared->name.span,
             fmt::format("no move is offered in `{}`", declared->name.text),
             fmt::format("write `move NAME in {} {{ … }}`", declared->name.text));
      }
    }
    lay_out_state(game_, has_neutral_, reads_last_mover_);
    if (description_.state_words > limits::state_words) {
      fail("state-too-large", flat_.title,
           fmt::format("a position of this game takes more than {} bytes", 8 * limits::state_words));
    }
  });
  finished_ = true;
}

const Declaration& Elaborator::required(const std::string& name, const std::string& example) {
  const Kind kind = name == "players" ? Kind::players
                    : name == "board" ? Kind::board
                    : name == "piece" ? Kind::piece
                                      : Kind::move;
  const std::vector<const Declaration*> found = flat_.all(kind);
  if (found.empty())
    fail("missing-" + name, flat_.title, fmt::format("this game has no {}", name),
         fmt::format("add a line such as `{}`", example));
  return *found[0];
}

Context Elaborator::context_for(const Declaration& declaration, Setting setting, int me) {
  const bool owns_turn = setting != Setting::end && setting != Setting::view;
  return {.setting = setting, .me = me, .owner = owns_turn ? me : abi::absent, .declaration = &declaration};
}

void Elaborator::declare_players() {
  const Declaration& declaration = required("players", "players black, white");
  for (const ast::Seat& seat : declaration.item->seats) {
    if (game_.players() > GAMEC_MAX_PLAYERS) break;
    if (seat.condition && constant(evaluate(*seat.condition, {.declaration = &declaration}), Type::flag) == 0)
      continue;
    const Declaration* clash = flat_.find(Space::value, seat.name.text);
    if (std::ranges::count(description_.players, seat.name.text) > 0 ||
        (clash != nullptr && !clash->from_prelude) || seat.name.text == "chance" ||
        seat.name.text == "neutral" || seat.name.text == "me") {
      fail("declared-twice", seat.name.span,
           fmt::format("`{}` already means something else", seat.name.text));
    }
    description_.players.push_back(seat.name.text);
    facings_.push_back(abi::absent);
    if (!seat.facing) continue;
    facings_.back() =
        static_cast<int>(std::ranges::find(model::compass, seat.facing->text) - model::compass.begin());
    if (facings_.back() % 2 != 0 || facings_.back() == std::ssize(model::compass)) {
      fail("no-facing", seat.facing->span, "a player faces north, east, south or west");
    }
  }
  if (game_.players() < 1 || game_.players() > GAMEC_MAX_PLAYERS) {
    fail("player-count", declaration.name.span, fmt::format("a game has 1 to {} players", GAMEC_MAX_PLAYERS));
  }
  for (int i = 0; i < game_.players() && game_.players() <= 2; ++i) {
    if (facings_[i] == abi::absent) facings_[i] = 4 * i;
  }
}

void Elaborator::declare_pieces() {
  required("piece", "piece stone");
  for (const Declaration* declaration : flat_.all(Kind::piece)) {
    const auto written = std::ranges::find(declaration->item->pieces, declaration->name.span,
                                           [](const ast::PieceKind& kind) { return kind.name.span; });
    abi::Piece piece{.name = declaration->name.text};
    for (const ast::Name& text : written->strings) {
      const bool is_letter =
          text.text.size() == 1 && std::isupper(static_cast<unsigned char>(text.text[0])) != 0;
      if (is_letter && &text == written->strings.data()) {
        if (std::ranges::count(description_.pieces, text.text, &abi::Piece::letter) > 0) {
          attempt([&] {
            fail("piece-letter", text.span, fmt::format("another piece has the letter {}", text.text));
          });
        }
        piece.letter = text.text;
      } else {
        piece.glyphs.push_back(text.text);
      }
    }
    if ((piece.glyphs.size() > 1 && std::ssize(piece.glyphs) < game_.players()) ||
        std::ranges::count(piece.glyphs, "") > 0) {
      attempt([&] {
        fail("piece-letter", declaration->name.span, "give a piece one sign for all players, or one for each",
             R"(as in `piece king "K" "♔" "♚"`)");
      });
    }
    if (piece.glyphs.size() > 1) piece.glyphs.resize(game_.players());
    if (std::ssize(description_.pieces) == limits::pieces) {
      fail("too-many-pieces", declaration->name.span,
           fmt::format("a game has at most {} kinds of piece", limits::pieces));
    }
    indices_[declaration] = static_cast<int>(description_.pieces.size());
    description_.pieces.push_back(piece);
  }
}

void Elaborator::declare_board() {
  const Declaration& declaration = required("board", "board squares(8, 8)");
  const Value value = evaluate(declaration.item->operands[0], {.declaration = &declaration});
  if (sketch(value).points.empty()) fail("board-size", value.span, "this board has no cells");
  sketch_ = *value.sketch;
  lay_out(*sketch_, game_.geometry, description_.board);
  for (const abi::Cell& cell : description_.board.cells) bits_[cell.name] = cell.bit;
  first_track_ = static_cast<int>(game_.geometry.directions.size());
}

void Elaborator::declare_field(const Declaration& declaration) {
  using Field = abi::Field;
  const ast::Item& item = *declaration.item;
  static const std::map<std::string, Field::Type> types = {
      {"flag", Field::Type::flag}, {"cell", Field::Type::cell}, {"cells", Field::Type::cells}};
  Field field{.name = item.name.text, .maximum = 1};
  if (item.operands[0].kind == Expression::Kind::call && types.contains(item.operands[0].text)) {
    field.type = types.at(item.operands[0].text);
  } else {
    const Value range = evaluate(item.operands[0], {.declaration = &declaration});
    if (range.type != Type::range) fail_type(range, "a range such as `0..9`, or `flag`, `cell` or `cells`,");
    field.minimum = range.term->index;
    field.maximum = range.last->index;
    if (field.minimum > field.maximum) fail("empty-range", range.span, "this range has no numbers");
    if (field.minimum < -limits::number || field.maximum > limits::number)
      fail("number-too-large", range.span, "this range is too large");
  }
  if (!item.names.empty()) {
    const ast::Name& scope = item.names[0];
    if ((scope.text != "player" && scope.text != "cell") ||
        (scope.text == "cell" && field.type == Field::Type::cells)) {
      fail("state-scope", scope.span,
           "state is kept `per player`, or a number, flag or single cell `per cell`");
    }
    field.scope = scope.text == "cell" ? Field::Scope::cell : Field::Scope::player;
  }
  if (field.scope == Field::Scope::cell) {
    if (field.type == Field::Type::cell) field.maximum = description_.board.cells.back().bit + 1;
    field.planes =
        static_cast<int>(std::bit_width(static_cast<std::uint64_t>(field.maximum - field.minimum)));
  }
  indices_[&declaration] = static_cast<int>(description_.fields.size());
  description_.fields.push_back(field);
}

void Elaborator::declare_stage(const Declaration& declaration) {
  const bool is_main = declaration.name.text == "main";
  const int index = indices_[&declaration] = is_main ? 0 : static_cast<int>(description_.stages.size());
  if (!is_main) description_.stages.push_back({declaration.name.text, std::vector<int>(game_.players())});
  for (int owner = 0; owner < game_.players(); ++owner) {
    const std::vector<Expression>& by = declaration.item->operands;
    const Value decider =
        by.empty() ? player(owner) : evaluate(by[0], context_for(declaration, Setting::constant, owner));
    if (constant(decider, Type::player) == game_.players())
      fail("not-a-seat", decider.span, "a stage is decided by a player or by `chance`");
    description_.stages[index].deciders[owner] = static_cast<int>(decider.term->index);
  }
}

void Elaborator::declare_setup() {
  for (const Declaration* state : flat_.all(Kind::state)) {
    if (!indices_.contains(state)) continue;
    const int field = indices_.at(state);
    const abi::Field::Scope scope = description_.fields[field].scope;
    for (int me = 0; me < (scope == abi::Field::Scope::player ? game_.players() : 1); ++me) {
      const Context context = context_for(*state, Setting::constant, me);
      attempt([&] {
        store(field, me, scope == abi::Field::Scope::cell ? terms_.anywhere() : nullptr,
              evaluate(state->item->operands[1], context), context, game_.setup);
      });
    }
  }
  Context context{.setting = Setting::setup, .owner = 0};
  if (const Declaration* setup = flat_.find(Space::rule, "setup"))
    return named(*setup, setup->name.span, context, game_.setup);
  attached("before", "setup", context, game_.setup);
  attached("after", "setup", context, game_.setup);
}

void Elaborator::declare_move(const Declaration& declaration) {
  model::Move move{.otherwise = declaration.item->otherwise, .rule = rule_index(declaration)};
  for (const ast::Name& stage : declaration.item->names) move.stages.push_back(index_of(Space::stage, stage));
  if (move.stages.empty()) move.stages.push_back(0);
  const std::size_t errors = diagnostics_.error_count();
  for (int owner = 0; owner < game_.players(); ++owner) {
    whole_move(declaration, declaration.name.span, context_for(declaration, Setting::move, owner),
               move.bodies.emplace_back());
    check_ways(move.bodies.back(), declaration.name.span);
    add_code(declaration.name.span, size_of(move.bodies.back()) * std::ssize(move.stages));
  }
  if (diagnostics_.error_count() > errors || diagnostics_.has_errors()) return;
  move.text = text_shape(move.bodies, game_.rules[move.rule], diagnostics_);
  std::set<int> said;
  for (const model::Block& body : move.bodies) {
    model::contains({.body = body}, [&](const model::Statement& statement) {
      if (statement.kind == model::Statement::Kind::say) said.insert(statement.index - 1);
      return false;
    });
  }
  add_overlaps(move, declaration.name.span);
  game_.moves.push_back(std::move(move));
  description_.moves.push_back(
      {declaration.name.text, declaration.name.span.short_place(), {said.begin(), said.end()}});
}

void Elaborator::declare_turns_and_views() {
  const Declaration* view = flat_.find(Space::rule, "view");
  description_.has_secrets = description_.has_secrets || view != nullptr;
  for (int me = 0; me < game_.players(); ++me) {
    attached("before", "every turn", {.setting = Setting::turn, .me = me, .owner = me},
             game_.before_turn.emplace_back());
    add_code(flat_.title, size_of(game_.before_turn.back()));
    game_.views.emplace_back();
    if (view == nullptr) continue;
    Context context = context_for(*view, Setting::view, me);
    named(*view, view->name.span, context, game_.views.back());
    add_code(view->name.span, size_of(game_.views.back()));
  }
}

void Elaborator::declare_history(const Declaration& declaration) {
  model::History& history = game_.histories[indices_.at(&declaration)];
  for (int owner = 0; owner < game_.players(); ++owner) {
    std::vector<const Term*> key;
    for (const Expression& written : declaration.item->operands) {
      const Value part = evaluate(written, context_for(declaration, Setting::key, owner));
      if (part.type != Type::diagram) {
        key.push_back(part.has_term() ? part.term : cells(part));
        continue;
      }
      for (int i = 0; i < game_.players() + (has_neutral_ ? 1 : 0); ++i)
        key.push_back(terms_.leaf(Term::Kind::owner, Sort::cells, i));
      for (int i = 1; i < std::ssize(description_.pieces); ++i)
        key.push_back(terms_.leaf(Term::Kind::piece, Sort::cells, i));
    }
    if (owner > 0 && !std::ranges::equal(key, history.keys[0], {}, &Term::sort, &Term::sort)) {
      fail("wrong-type", declaration.name.span,
           "a history must record the same kinds of value for every player");
    }
    for (const Term* part : key) add_code(declaration.name.span, part->size);
    history.keys.push_back(std::move(key));
  }
}

void Elaborator::declare_ends() {
  std::vector<const Declaration*> ends = flat_.all(Kind::end);
  for (const Declaration* end : flat_.all(Kind::end)) {
    if (end->item->names.empty()) continue;
    const ast::Name& later = end->item->names[0];
    std::erase(ends, end);
    const auto found =
        std::ranges::find(ends, later.text, [](const Declaration* other) { return other->name.text; });
    if (found == ends.end() && !flat_.dropped.contains(later.text)) {
      std::vector<std::string> names;
      names.reserve(ends.size());
      for (const Declaration* other : ends) names.push_back(other->name.text);
      diagnostics_.error("unknown-name", later.span,
                         fmt::format("there is no other end rule called `{}`", later.text),
                         did_you_mean(later.text, names));
    }
    ends.insert(found, end);
  }
  if (const Declaration* limit = flat_.find(Space::rule, "limit")) ends.push_back(limit);
  for (const Declaration* end : ends) attempt([&] { declare_end(*end); });
  if (ends.empty() && !diagnostics_.has_errors()) {
    warn("no-end", flat_.title, "this game has no way to end",
         "add a rule such as `end stuck: lose when blocked`");
  }
  description_.has_scores = game_.scoring() != nullptr;
}

void Elaborator::declare_end(const Declaration& declaration) {
  const ast::Item& item = *declaration.item;
  model::End end{.outcome = static_cast<model::End::Outcome>(item.outcome), .rule = rule_index(declaration)};
  const bool is_limit = declaration.kind == Kind::limit;
  if (is_limit) {
    const std::string* written = given("move_limit");
    const std::string initial = std::to_string(item.operands[0].number);
    const std::string value = written != nullptr ? *written : initial;
    description_.options.push_back({"move_limit", value, initial, fmt::format("0..{}", limits::number),
                                    "the game ends after this many moves; 0 turns that off"});
    const auto [last, error] = std::from_chars(value.data(), value.data() + value.size(), game_.move_limit);
    if (error != std::errc() || last != value.data() + value.size() ||
        !Range{0, limits::number}.contains(game_.move_limit)) {
      fail("option-value", {}, fmt::format("the option `move_limit` cannot be `{}`", value),
           "its values are " + description_.options.back().allowed);
    }
    if (item.outcome == ast::Outcome::win || item.outcome == ast::Outcome::lose) {
      fail("limit-outcome", item.span,
           "at the move limit the game is a `draw`, or the `highest` or `lowest` score wins");
    }
  }
  for (int me = 0; me < game_.players(); ++me) {
    const Context context = context_for(declaration, Setting::end, me);
    if (!is_limit) end.conditions.push_back(term(evaluate(item.operands[0], context), Type::flag));
    if (item.operands.size() > 1)
      end.scores.push_back(term(evaluate(item.operands[1], context), Type::number));
  }
  for (const auto* terms : {&end.conditions, &end.scores}) {
    for (const Term* one : *terms) add_code(declaration.name.span, one->size);
  }
  if (is_limit && game_.move_limit == 0) return;
  if (is_limit) description_.limit_end = static_cast<int>(game_.ends.size());
  game_.ends.push_back(std::move(end));
  description_.ends.push_back(
      {is_limit ? "move_limit" : declaration.name.text, declaration.name.span.short_place()});
}

void Elaborator::declare_region(const Declaration& declaration) {
  const Term* all = terms_.cells({});
  for (int me = 0; me < game_.players(); ++me) {
    all = terms_.unite(
        all, cells(evaluate(declaration.item->operands[0], context_for(declaration, Setting::constant, me))));
  }
  game_.regions.push_back(all);
  description_.board.regions.push_back({declaration.name.text});
}

void Elaborator::declare_notation(const Declaration& declaration) {
  using FieldType = abi::NotationField::Type;
  const Context context = context_for(declaration, Setting::constant, 0);
  for (const Expression& written : declaration.item->operands) {
    const auto wrong = [&](const std::string& why) {
      fail(
          "notation-field", written.span, why,
          R"(a field is `diagram`, a state, `letters(turn_owner, "wb")`, `flags(STATE, CELLS, "LETTERS")` or `ignored`)");
    };
    const auto field_named = [&](const Expression& name) {
      const Declaration* state =
          name.kind == Expression::Kind::call ? flat_.find(Space::value, name.text) : nullptr;
      if (state == nullptr || state->kind != Kind::state || !state->item->names.empty())
        wrong("this does not name a state that all players share");
      return index_of(Space::value, state->name);
    };
    abi::NotationField field;
    const std::vector<Expression>& arguments = written.operands;
    if (written.text == "diagram") {
      field.type = FieldType::diagram;
      if (std::ranges::count(description_.pieces, "", &abi::Piece::letter) > 0 || game_.players() > 2 ||
          has_neutral_) {
        wrong("a diagram needs a letter for every piece, at most two players, and no neutral pieces");
      }
    } else if (written.text == "letters" && arguments.size() == 2 && arguments[0].text == "turn_owner") {
      field = {.type = FieldType::turn, .letters = text(evaluate(arguments[1], context))};
      if (std::ssize(field.letters) != game_.players()) wrong("this needs one letter for each player");
    } else if (written.text == "flags" && arguments.size() == 3 &&
               arguments[1].kind == Expression::Kind::cells) {
      field = {.type = FieldType::flags,
               .field = field_named(arguments[0]),
               .letters = text(evaluate(arguments[2], context))};
      cells(evaluate(arguments[1], context));
      for (const ast::Name& name : arguments[1].names) field.bits.push_back(bits_.at(name.text));
      if (field.bits.size() != field.letters.size() ||
          description_.fields[field.field].type != abi::Field::Type::cells) {
        wrong("this needs a state of `cells`, and one letter for each cell");
      }
    } else if (written.text != "ignored") {
      field = {.type = FieldType::field, .field = field_named(written)};
    }
    description_.notation.push_back(field);
  }
}

void Elaborator::check_attachments() {
  for (const Declaration* rule : attachments_) {
    for (const ast::Name& target : rule->attachment->names) {
      const Declaration* found = flat_.find(Space::rule, target.text);
      const bool is_general = target.text == "every move" || target.text == "setup" ||
                              (target.text == "every turn" && rule->attachment->text == "before");
      if (is_general || (found == nullptr && flat_.dropped.contains(target.text))) continue;
      if (target.text == "every turn") {
        diagnostics_.error("bad-target", target.span, "a rule can come before every turn, but not after",
                           "attach it to the moves that end a turn");
      } else if (found == nullptr) {
        diagnostics_.add(unknown_name(flat_, Space::rule, target, {}));
      } else if (found->kind == Kind::end || found->kind == Kind::limit || found->kind == Kind::notation) {
        diagnostics_.error(
            "bad-target", target.span, fmt::format("`{}` has no statements for a rule to join", target.text),
            "a rule is attached to a move, an action, a rule, `setup`, `every move` or `every turn`");
      }
    }
  }
}

void Elaborator::check_options() {
  std::vector<std::string> names;
  names.reserve(description_.options.size());
  for (const abi::Option& option : description_.options) names.push_back(option.name);
  for (const auto& [name, value] : options_) {
    if (std::ranges::count(names, name) > 0 || diagnostics_.has_errors()) continue;
    std::string hint = did_you_mean(name, names);
    if (hint.empty())
      hint = names.empty() ? "it has no options" : fmt::format("its options are {}", fmt::join(names, ", "));
    diagnostics_.error("unknown-option", {},
                       fmt::format("{} has no option `{}`", description_.about.id, name), hint);
  }
}

std::optional<Query> Elaborator::query(const ast::Expression& expression, int me) {
  std::optional<Query> result;
  spent_ = 0;
  exhausted_ = false;
  attempt([&] {
    const Value value = evaluate(expression, {.setting = Setting::query, .me = me});
    const bool names_cells = (value.type == Type::piece && value.term->is_constant()) || !value.has_term();
    result = names_cells ? Query{cells(value)}
                         : Query{value.term, static_cast<Query::Reading>(static_cast<int>(value.type) -
                                                                         static_cast<int>(Type::cells))};
  });
  return result;
}

std::optional<model::Block> Elaborator::effect(const ast::Statement& written, int me) {
  model::Block result;
  Context context{.setting = Setting::setup, .me = me};
  const std::size_t errors = diagnostics_.error_count();
  spent_ = 0;
  exhausted_ = false;
  attempt([&] { statement(written, context, result); });
  return diagnostics_.error_count() > errors ? std::nullopt : std::optional(std::move(result));
}

}  // namespace gamec::check
