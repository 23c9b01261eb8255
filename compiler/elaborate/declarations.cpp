#include "elaborate/declarations.h"

#include "abi/engine.h"
#include "base/limits.h"
#include "elaborate/boards.h"
#include "elaborate/expressions.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

int facing_of(Job& job, const ast::Players::Seat& seat) {
  if (!seat.facing) return abi::absent;
  const auto heading = std::ranges::find(model::compass, seat.facing->text) - model::compass.begin();
  if (heading % 2 != 0 || heading == std::ssize(model::compass))
    job.report.fail("no-facing", seat.facing->span, tr("a player faces north, east, south or west"));
  return static_cast<int>(heading);
}

// A capital, or as in `+P` for a promoted pawn, unless that is the first of one glyph for each player.
bool begins_with_letter(const std::vector<ast::Name>& signs, int players) {
  if (signs.empty()) return false;
  const std::string& first = signs[0].text;
  const bool has_plus =
      first.size() == 2 && first[0] == '+' &&
      (std::ssize(signs) != players || players == 1 || static_cast<unsigned char>(signs[1].text[0]) >= 0x80);
  return (first.size() == 1 || has_plus) && std::isupper(static_cast<unsigned char>(first.back())) != 0;
}

abi::Piece piece_of(Job& job, const Symbol& symbol) {
  const int players = job.game.players();
  std::span<const ast::Name> signs = as<ast::Piece>(symbol)->signs;
  abi::Piece piece{.name = symbol.name.text};
  if (begins_with_letter(as<ast::Piece>(symbol)->signs, players)) {
    piece.letter = signs[0].text;
    if (std::ranges::count(job.description.pieces, piece.letter, &abi::Piece::letter) > 0)
      job.report.error("piece-letter", signs[0].span, tr("another piece has the letter {}", piece.letter));
    signs = signs.subspan(1);
  }
  for (const ast::Name& glyph : signs) piece.glyphs.push_back(glyph.text);
  if ((piece.glyphs.size() > 1 && std::ssize(piece.glyphs) < players) ||
      std::ranges::count(piece.glyphs, "") > 0) {
    job.report.error("piece-letter", symbol.name.span,
                     tr("give a piece one sign for all players, or one for each"),
                     tr(R"(as in `piece king "K" "♔" "♚"`)"));
  }
  if (piece.glyphs.size() > 1) piece.glyphs.resize(players);
  return piece;
}

bool is_everyone(Job& job, const Value& who) {
  if (who.type != Type::list) return false;
  std::set<std::int64_t> seats;
  for (const Value& member : *who.members) seats.insert(constant(job, member, Type::player));
  if (std::ssize(seats) != job.game.players() || *seats.begin() < 0 || *seats.rbegin() >= job.game.players())
    job.report.fail("not-a-seat", who.span,
                    tr("a stage is decided by one player, by `everyone` or by `chance`"));
  return true;
}

void check_rules_after(Job& job, const Symbol& stage) {
  const auto rules = job.symbols.attached.find({ast::Side::after, stage.name.text});
  if (rules == job.symbols.attached.end() || job.symbols.find(Space::rule, stage.name.text) != nullptr ||
      job.symbols.dropped.contains(stage.name.text) ||
      job.draft.stages_at_once.contains(job.draft.indices.at(&stage)))
    return;
  job.report.fail("bad-target", rules->second[0]->name.span,
                  tr("a rule can follow a stage only if that is `by everyone`"),
                  tr("attach it to the moves of the stage"));
}

void declare_stage(Job& job, const Symbol& symbol) {
  std::vector<abi::Stage>& stages = job.description.stages;
  const bool is_main = symbol.name.text == "main";
  const int index = job.draft.indices[&symbol] = is_main ? 0 : static_cast<int>(stages.size());
  if (!is_main) stages.push_back({symbol.name.text, std::vector<int>(job.game.players())});
  const ast::Operand& by = as<ast::Stage>(symbol)->decider;
  for (int owner = 0; owner < job.game.players(); ++owner) {
    Value decider =
        by == nullptr ? player(job, owner) : evaluate(job, *by, Context::of(Setting::constant, owner));
    if (is_everyone(job, decider)) {
      job.draft.stages_at_once.insert(index);
      job.description.has_secrets = true;
      decider = player(job, owner);
    }
    if (constant(job, decider, Type::player) >= job.game.players())
      job.report.fail("not-a-seat", decider.span, tr("a stage is decided by a player or by `chance`"));
    stages[index].deciders[owner] = static_cast<int>(decider.term->number());
  }
}

}  // namespace

const Symbol& required(Job& job, const std::vector<const Symbol*>& found, const std::string& keyword,
                       const std::string& example) {
  if (!found.empty()) return *found[0];
  job.report.fail("missing-" + keyword, job.symbols.title, tr("this game has no {}", keyword),
                  tr("add a line such as `{} {}`", keyword, example));
}

void declare_players(Job& job) {
  const Symbol& symbol = required(job, job.symbols.all<ast::Players>(), "players", "black, white");
  std::vector<std::string>& players = job.description.players;
  for (const ast::Players::Seat& seat : as<ast::Players>(symbol)->seats) {
    const std::string& name = seat.name.text;
    if (players.size() > GAMEC_MAX_PLAYERS) break;
    if (seat.condition != nullptr && constant(job, evaluate(job, *seat.condition, {}), Type::flag) == 0) {
      job.draft.absent_seats.push_back(name);
      continue;
    }
    if (std::ranges::count(players, name) > 0 || job.symbols.own.contains({Space::value, name}) ||
        name == "chance" || name == "neutral" || name == "me")
      job.report.fail("declared-twice", seat.name.span, tr("`{}` already means something else", name));
    job.draft.facings.push_back(facing_of(job, seat));
    job.draft.teams.push_back(static_cast<int>(players.size()));
    job.draft.hidings.emplace_back();
    players.push_back(name);
  }
  if (players.empty() || players.size() > GAMEC_MAX_PLAYERS)
    job.report.fail("player-count", symbol.name.span, tr("a game has 1 to {} players", GAMEC_MAX_PLAYERS));
  job.description.one_side = as<ast::Players>(symbol)->together || players.size() == 1;
  for (std::size_t seat = 0; seat < players.size() && players.size() <= 2; ++seat) {
    if (job.draft.facings[seat] == abi::absent)
      job.draft.facings[seat] = seat == 0 ? board::north : board::south;
  }
}

void declare_pieces(Job& job) {
  const std::vector<const Symbol*> kinds = job.symbols.all<ast::Piece>();
  if (kinds.empty() && job.symbols.all<ast::Board>().empty())
    return job.description.pieces.push_back({"piece"});
  required(job, kinds, "piece", "stone");
  for (const Symbol* symbol : kinds) {
    abi::Piece piece = piece_of(job, *symbol);
    if (std::ssize(job.description.pieces) == limits::pieces)
      job.report.fail("too-many-pieces", symbol->name.span,
                      tr("a game has at most {} kinds of piece", limits::pieces));
    job.draft.indices[symbol] = static_cast<int>(job.description.pieces.size());
    job.description.pieces.push_back(std::move(piece));
  }
}

void declare_board(Job& job) {
  const std::vector<const Symbol*> boards = job.symbols.all<ast::Board>();
  const Value value = boards.empty() ? of(board::Sketch::grid(abi::Look::squares, 1, 1))
                                     : evaluate(job, *as<ast::Board>(*boards[0])->value, {});
  if (sketch(job, value).points.empty())
    job.report.fail("board-size", value.span, tr("this board has no cells"));
  const board::Board& board = job.draft.board.emplace(*value.sketch);
  job.game.geometry = board.geometry();
  job.description.board = board.description();
  job.description.board.is_absent = boards.empty();
}

void declare_teams(Job& job, const Symbol& symbol) {
  std::set<std::int64_t> placed;
  for (const ast::Expression& written : as<ast::Teams>(symbol)->teams) {
    const Value team = evaluate(job, written, {});
    std::optional<int> first;
    for (const Value& member : team.type == Type::list ? *team.members : Values{team}) {
      const std::int64_t seat = constant(job, member, Type::player);
      if (is_absent(job, member)) continue;
      if (seat < 0 || seat >= job.game.players() || !placed.insert(seat).second)
        job.report.fail("not-a-seat", member.span,
                        tr("a team is made of players, each of whom is in only one"));
      if (!first) first = static_cast<int>(seat);
      job.draft.teams[seat] = *first;
    }
  }
  job.description.teams = job.draft.teams;
  if (std::ranges::count(job.draft.teams, job.draft.teams[0]) == job.game.players())
    job.description.one_side = true;
}

void declare_stages(Job& job) {
  abi::Stage& main = job.description.stages.emplace_back(abi::Stage{"main"});
  for (int owner = 0; owner < job.game.players(); ++owner) main.deciders.push_back(owner);
  for (const Symbol* stage : job.symbols.all<ast::Stage>()) {
    attempt([&] {
      declare_stage(job, *stage);
      check_rules_after(job, *stage);
    });
  }
}

void declare_region(Job& job, const Symbol& symbol) {
  const Term* all = job.terms.cells({});
  for (int me = 0; me < job.game.players(); ++me) {
    const Value own = evaluate(job, *as<ast::Region>(symbol)->cells, Context::of(Setting::constant, me));
    all = job.terms.unite(all, cells(job, own));
  }
  job.game.regions.push_back(all);
  job.description.board.regions.push_back({symbol.name.text});
}

}  // namespace gamec::elaborate
