#include "elaborate/notation.h"

#include "elaborate/boards.h"
#include "elaborate/expressions.h"
#include "elaborate/notation_part.h"
#include "elaborate/position_notation.h"
#include "elaborate/rules.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

constexpr const char* move_parts = translatable(
    R"(after its style, a notation of moves takes `spelt(KIND, "TEXT")`, `unlettered(KIND)`, `castling(MOVE)` and `check(CONDITION)`)");
constexpr const char* record_parts = translatable(
    R"(after its format, a notation of records takes `tag("NAME", "TEXT")`, `tag("NAME", OPTION)`, `tag("NAME", OPTION == VALUE, "TEXT")` and `waived(OPTION)`)");
constexpr std::size_t most_tag_arguments = 20;
constexpr int most_numbered_columns = 9;

// From the far right of the player's back row, as that player's opponent reads.
std::vector<int> numbering(const NotationPart& part) {
  const CellSet chosen = known_cells(part.job, part.value(0));
  std::vector<abi::Cell> found;
  for (const abi::Cell& cell : part.job.description.board.cells) {
    if (chosen.contains(cell.bit)) found.push_back(cell);
  }
  std::ranges::sort(found, {}, [](const abi::Cell& cell) { return std::pair(-cell.row, cell.column); });
  if (constant(part.job, part.value(1), Type::player) == 0) std::ranges::reverse(found);
  std::vector<int> bits;
  for (const abi::Cell& cell : found) bits.push_back(cell.bit);
  return bits;
}

void begin_moves(const NotationPart& part, abi::MoveNotation::Style style) {
  using Style = abi::MoveNotation::Style;
  const abi::Description& description = part.job.description;
  part.need(description.players.size() == 2 && !description.board.is_absent,
            tr("this is for two players and a board"));
  part.need((style != Style::chinese && style != Style::wxf) ||
                std::ssize(description.board.column_names) <= most_numbered_columns,
            tr("this is for a board of up to nine columns"));
  if (style == Style::numbered) part.job.description.notations.numbering = numbering(part);
  part.job.description.notations.moves.push_back({style});
}

void add_move_part(const NotationPart& part, abi::MoveNotation& notation) {
  Job& job = part.job;
  if (part.is("spelt", 2, 9)) {
    notation.spellings.push_back(part.spelling());
  } else if (part.is("unlettered", 1)) {
    notation.unlettered = part.kind(0);
  } else if (part.is("castling", 1)) {
    const auto* name = as<ast::Call>(part.arguments()[0]);
    const std::vector<abi::Rule>& moves = job.description.moves;
    const auto found = std::ranges::find(moves, name != nullptr ? name->name.text : "", &abi::Rule::name);
    part.need(found != moves.end(), tr("this needs the name of a move"));
    notation.castling = static_cast<int>(found - moves.begin());
  } else {
    part.need(part.is("check", 1), tr("this is no part of a notation of moves"));
    term(job, evaluate(job, part.arguments()[0], {.setting = Setting::query, .me = 0}), Type::flag);
    job.draft.check = &part.arguments()[0];
  }
}

// Empty unless the expression is an option that can still be set.
std::string option_named(const NotationPart& part, const ast::Expression& name) {
  const Symbol* symbol = part.symbol(name);
  return symbol != nullptr && is<ast::Option>(*symbol) ? as<ast::Option>(*symbol)->public_name : "";
}

void add_tag(const NotationPart& part, std::vector<abi::Tag>& tags) {
  Job& job = part.job;
  abi::Tag tag{text(job, part.value(0))};
  part.need(!tag.name.empty() &&
                std::ranges::all_of(tag.name, [](unsigned char c) { return std::isalpha(c) != 0; }),
            tr("the name of a tag is letters"));
  const auto constant_of = [&](const ast::Expression& written) {
    return evaluate(job, written, Context::of(Setting::constant, 0));
  };
  const ast::Expression& second = part.arguments()[1];
  const auto* equation = as<ast::Comparison>(second);
  const auto* quotient = as<ast::Arithmetic>(second);
  if (equation != nullptr) {
    tag.option = option_named(part, *equation->left);
    part.need(
        equation->relation == ast::Relation::equal && !tag.option.empty() && part.arguments().size() > 2,
        tr("this needs `OPTION == VALUE`, and then the texts that mean it"));
    std::ignore = part.value(1);
    tag.value = shown(job, constant_of(*equation->right));
    tag.texts = part.words_from(2);
  } else if (is<ast::Word>(second)) {
    tag.texts = part.words_from(1);
    std::erase_if(tags, [&](const abi::Tag& earlier) { return earlier.name == tag.name; });
  } else {
    const bool divides = quotient != nullptr && quotient->operation == Operator::divide;
    tag.option = option_named(part, divides ? *quotient->left : second);
    part.need(!tag.option.empty() && part.arguments().size() == 2, tr("this needs an option, or texts"));
    constant(job, part.value(1));
    const std::int64_t divisor = divides ? constant(job, constant_of(*quotient->right)) : 1;
    part.need(divisor > 0 && 100 % divisor == 0, tr("an option can be divided by a factor of 100"));
    tag.divisor = static_cast<int>(divisor);
  }
  tags.push_back(tag);
}

void add_record_part(const NotationPart& part, abi::RecordNotation& notation) {
  if (part.is("tag", 2, most_tag_arguments)) return add_tag(part, notation.tags);
  part.need(part.is("waived", 1), tr("this is no part of a notation of records"));
  const std::string option = option_named(part, part.arguments()[0]);
  part.need(!option.empty() && part.value(0).type == Type::flag, tr("this needs an option that is a `flag`"));
  part.job.description.notations.waived.push_back(option);
}

// Reads the notations on a copy of the game, so that their words and terms are no part of its rules.
class NotationReader {
 public:
  explicit NotationReader(Job& job)
      : draft_(job.draft),
        loud_(job.symbols, draft_, job.report.diagnostics),
        quiet_(job.symbols, draft_, unheard_) {}

  void read(const Symbol& symbol) {
    std::vector<const ast::Expression*> parts;
    for_each_part(loud_, symbol, [&](const ast::Expression& part) { parts.push_back(&part); });
    is_named_ = as<ast::Notation>(symbol)->is_named;
    if (!is_named_ || (!read_moves(parts) && !read_records(symbol, parts))) read_position(parts);
  }

  [[nodiscard]] const Draft& draft() const { return draft_; }

 private:
  using Parts = std::vector<const ast::Expression*>;

  [[nodiscard]] bool is_own(const Span& span) const { return span.source == loud_.symbols.title.source; }
  Job& job_for(const ast::Expression& part) { return !is_named_ || is_own(part.span) ? loud_ : quiet_; }
  abi::Notations& notations() { return draft_.game.description.notations; }

  bool read_moves(const Parts& parts) {
    using Style = abi::MoveNotation::Style;
    const NotationPart head(job_for(*parts[0]), *parts[0],
                            tr("a style is `san`, `chinese`, `wxf`, `iccs` or `numbered(CELLS, PLAYER)`"));
    const auto& names = abi::MoveNotation::style_names;
    const auto* style = std::ranges::find_if(
        names, [&](std::string_view name) { return head.is(name, name == "numbered" ? 2 : 0); });
    if (style == names.end()) return false;
    if (!attempt([&] { begin_moves(head, static_cast<Style>(style - names.begin())); })) return true;
    for (const ast::Expression* part : std::span(parts).subspan(1))
      attempt(
          [&] { add_move_part({job_for(*part), *part, translated(move_parts)}, notations().moves.back()); });
    return true;
  }

  bool read_records(const Symbol& symbol, const Parts& parts) {
    const NotationPart head(job_for(*parts[0]), *parts[0], translated(record_parts));
    const auto& names = abi::RecordNotation::format_names;
    const auto* format = std::ranges::find_if(names, [&](std::string_view name) { return head.is(name); });
    if (format == names.end()) return false;
    if (!attempt([&] {
          head.need(draft_.game.players() == 2 && !draft_.game.description.board.is_absent,
                    tr("this is for two players and a board"));
        }))
      return true;
    notations().records.push_back({.format = static_cast<abi::RecordNotation::Format>(format - names.begin()),
                                   .is_inherited = !is_own(symbol.name.span)});
    for (const ast::Expression* part : std::span(parts).subspan(1))
      attempt([&] {
        add_record_part({job_for(*part), *part, translated(record_parts)}, notations().records.back());
      });
    return true;
  }

  void read_position(const Parts& parts) {
    abi::PositionNotation notation;
    for (const ast::Expression* part : parts) {
      Job& job = job_for(*part);
      if (!attempt([&] { add_position_part(job, *part, notation); }) &&
          !NotationPart(job, *part, {}).is("spelt", 2, 9))
        return;
    }
    notations().position = notation;
  }

  Draft draft_;
  Diagnostics unheard_;
  Job loud_;
  Job quiet_;
  bool is_named_ = false;
};

}  // namespace

void declare_notations(Job& job) {
  const std::vector<const Symbol*> symbols = job.symbols.all<ast::Notation>();
  if (symbols.empty()) return;
  NotationReader reader(job);
  for (const Symbol* symbol : symbols) attempt([&] { reader.read(*symbol); });
  job.description.notations = reader.draft().game.description.notations;
  job.draft.check = reader.draft().check;
}

}  // namespace gamec::elaborate
