// Two games that look the same to a player must give that player the same answers to every question.
#include <algorithm>
#include <filesystem>
#include <set>

#include "api/linked_game.h"
#include "bundle/numbering.h"
#include "draw/svg.h"
#include "game/error.h"
#include "game/text.h"
#include "json/play.h"
#include "secrets/random_secrets.h"
#include "service/rules.h"
#include "session/commands.h"
#include "support/catch.h"
#include "support/dice.h"
#include "terminal/screen.h"

using namespace gamec;
using game::Match;

namespace {

const api::BuiltGame* linked = nullptr;

// What a seat witnesses of the last move, taken from the engine and the language's definition alone.
std::pair<game::State, std::string> witnessed(const Match& match, int seat) {
  const abi::Description& description = match.description();
  game::State view = match.state();
  match.engine().view(match.engine().context, view.data(), match.history().data(), seat);
  view.resize(description.schema.position_words);
  const game::Ply& ply = match.past().back();
  const std::string text = match.text(ply.move);
  if (!ply.concealed || ply.decider == seat) return {view, text};
  for (const int word : description.moves[game::rule_of(ply.move)].said) {
    if (text == description.words[word]) return {view, text};
    if (text.ends_with("=" + description.words[word])) return {view, "?=" + description.words[word]};
  }
  return {view, "?"};
}

bool plays_on(Match& match, const game::Move& move) {
  try {
    match.play(move);
    return !match.over();
  } catch (const game::Fault&) {
    return false;
  }
}

// Two different games that one seat cannot tell apart.
struct Twins {
  Match one;
  Match other;
  int seat = 0;

  // False if no way was found for them both to go on.
  bool advance(testing::Dice& dice) {
    constexpr int attempts = 12;
    for (int attempt = 0; attempt < attempts; ++attempt) {
      Match next = one;
      const game::Move move = one.moves()[dice.below(one.moves().size())];
      if (!plays_on(next, move)) continue;
      std::vector<game::Move> replies;
      for (int i = 0; i < attempts && next.past().back().concealed; ++i) {
        replies.push_back(other.moves()[dice.below(other.moves().size())]);
      }
      if (const game::Move* same = other.legal(move)) replies.push_back(*same);
      for (const game::Move& reply : replies) {
        Match twin = other;
        if (!plays_on(twin, reply) || witnessed(twin, seat) != witnessed(next, seat)) continue;
        one = std::move(next);
        other = std::move(twin);
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool differ() const {
    return !std::ranges::equal(one.past(), other.past(), {}, &game::Ply::move, &game::Ply::move);
  }
};

std::string moves_of(const Match& match) {
  std::string text;
  for (const game::Ply& ply : match.past()) text += " " + match.text(ply.move);
  return text;
}

struct Sample {
  int games = 0;
  std::size_t plies = 0;
};

// Returns how many pairs it visited.
int each_twins(const session::Rules& rules, Sample sample, const std::function<void(const Twins&)>& visit) {
  const Match start(*rules.description, rules.engine);
  int count = 0;
  for (int number = 0; number < sample.games; ++number) {
    testing::Dice dice(number);
    Twins twins{start, start, number % static_cast<int>(rules.description->players.size())};
    while (twins.one.past().size() < sample.plies && twins.advance(dice)) {
      if (!twins.differ()) continue;
      INFO("seat " << twins.seat << " after" << moves_of(twins.one) << ", and after"
                   << moves_of(twins.other));
      visit(twins);
      ++count;
    }
  }
  return count;
}

// Lines that change neither game. A move that is legal in one of them would be no mere question.
std::vector<std::string> questions_for(const Twins& twins) {
  const abi::Description& description = twins.one.description();
  std::vector<std::string> lines{":moves", ":moves a1", ":history",       ":position",
                                 ":why",   ":hint 6",   ":eval occupied", ":hint random"};
  for (const abi::Slot& slot : description.schema.declared()) {
    if (lines.size() < 12) lines.push_back(":eval " + slot.name);
  }
  for (const abi::History& history : description.histories)
    lines.push_back(":eval times(" + history.name + ")");
  std::set<std::string> texts{"a1", "b1", "a1-b1", "a2=qui", "a1=quietly", "1", "pass"};
  for (const auto& [match, twin] :
       {std::pair(&twins.one, &twins.other), std::pair(&twins.other, &twins.one)}) {
    texts.insert(match->text(match->moves().back()));
    for (const game::Move& move : match->moves()) {
      if (twin->legal(move) == nullptr) texts.insert(match->text(move));
    }
  }
  for (const std::string& text : texts) {
    lines.push_back(":why " + text);
    const auto may_be_legal = [&](const Match& match) {
      try {
        return !game::moves_matching(description, match.moves(), text).empty();
      } catch (const game::Error&) {
        return false;
      }
    };
    if (!may_be_legal(twins.one) && !may_be_legal(twins.other)) lines.push_back(text);
  }
  return lines;
}

std::string shown_in_play(const session::Rules& rules, const Match& match, int seat,
                          const std::vector<std::string>& questions) {
  session::Session session({}, rules, match, {.seed = 1});
  session.set_view(match.description().players[seat]);
  std::string text = terminal::screen(session.sight(), {}) + draw::svg(draw::scene_of(session.sight())) +
                     game::join(session::completions(session, ""), " ") + "\n" + json::of(session, {}) + "\n";
  for (const std::string& question : questions) {
    text += question + "\n";
    try {
      const session::Reply reply = session.execute(question);
      text += reply.text + game::cells_text(match.description().board, reply.marks) + "\n";
    } catch (const game::Error& error) {
      text += std::string(error.what()) + "\n";
    }
  }
  return text;
}

auto shown_by_the_library(const Match& match, int seat) {
  const std::unique_ptr<mygame_state, decltype(&mygame_free)> state(mygame_new(), mygame_free);
  for (const game::Ply& ply : match.past())
    REQUIRE(mygame_play(state.get(), match.text(ply.move).c_str()) == 0);
  const mygame_info& info = linked->info();
  std::string position(mygame_position_text(state.get(), seat, nullptr, 0), ' ');
  std::vector<std::int32_t> board(2L * info.cell_count);
  std::vector<std::int64_t> scores(info.player_count);
  std::vector<float> planes(1L * info.plane_count * info.row_count * info.column_count);
  mygame_position_text(state.get(), seat, position.data(), position.size() + 1);
  mygame_board(state.get(), seat, board.data(), board.data() + info.cell_count);
  mygame_scores(state.get(), seat, scores.data());
  mygame_observe(state.get(), seat, planes.data());
  return std::tuple(position, board, scores, planes);
}

using Chooser = std::function<game::Move(const Match&)>;

// The choices may differ only if one of them would have been refused in the other game.
bool choices_agree(const Twins& twins, const Chooser& choose) {
  if (twins.one.decider() != twins.seat) return true;
  const auto choice_in = [&](const Match& match) {
    try {
      return choose(match);
    } catch (const game::Fault&) {
      return game::Move();
    }
  };
  const game::Move one = choice_in(twins.one);
  const game::Move other = choice_in(twins.other);
  if (one.empty() || other.empty()) return one == other;
  REQUIRE(std::ranges::count(twins.one.moves(), one) == 1);
  return game::same_move(one, other) || twins.other.legal(one) == nullptr ||
         twins.one.legal(other) == nullptr;
}

int check_secrets(const session::Source& source, const backend::Execution& execution, Sample sample) {
  const session::Rules rules = service::compiler_for(execution)(source);
  Diagnostics diagnostics;
  const auto program = driver::Program::load({source.game, source.options}, diagnostics);
  const api::BuiltGame library(
      api::unpack(api::pack({program->description(), bundle::action_numbering(*program, {})})), rules.engine);
  linked = &library;
  const search::Strength studied{.effort = 2000, .study = 20'000};
  search::Studies studies(*rules.description, rules.engine);
  if (!execution.interpret) studies.prepare(studied);  // the interpreter takes seconds over it
  return each_twins(rules, sample, [&](const Twins& twins) {
    const std::vector<std::string> questions = questions_for(twins);
    REQUIRE(shown_in_play(rules, twins.one, twins.seat, questions) ==
            shown_in_play(rules, twins.other, twins.seat, questions));
    REQUIRE((shown_by_the_library(twins.one, twins.seat) == shown_by_the_library(twins.other, twins.seat)));
    // The named strengths are these kinds of limit, and a time.
    for (const search::Strength& strength :
         {search::Strength{.playouts = 0}, {.playouts = 4}, {.effort = 200}, studied}) {
      REQUIRE(choices_agree(twins, [&](const Match& match) {
        return search::choose_move(match, strength, match.past().size(), {.threads = 1, .studies = &studies})
            .move;
      }));
    }
  });
}

std::vector<std::string> files_with_secrets() {
  std::vector<std::string> paths;
  for (const char* folder : {"stdlib", "examples", "tests"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(std::filesystem::path(GAMEC_SOURCE_DIR) / folder)) {
      if (entry.path().extension() != ".game") continue;
      std::string text;
      std::getline(std::ifstream(entry.path()), text, '\0');
      if (text.find("conceal") != std::string::npos || text.find(", seen by") != std::string::npos)
        paths.push_back(entry.path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

constexpr std::uint64_t random_games = 25;
constexpr Sample of_a_random_game{.games = 3, .plies = 8};

// The sanitizers are slow, so they get a sample.
std::size_t stride() { return std::getenv("GAMEC_SANITIZED") != nullptr ? 8 : 1; }

}  // namespace

const api::BuiltGame& api::built_game() { return *linked; }

TEST_CASE("no game of the library, the examples or the tests gives a secret away") {
  const std::vector<std::string> paths = files_with_secrets();
  REQUIRE(paths.size() >= 5);
  for (std::size_t i = 0; i < paths.size(); i += stride()) {
    const std::string& path = paths[i];
    INFO(path);
    session::Source source{path};
    if (path.ends_with("batoo.game")) source.options = {{"size", "7"}};
    CHECK(check_secrets(source, {.quick = true, .lanes = 1}, {.games = 4, .plies = 14}) > 0);
  }
}

TEST_CASE("no random game gives a secret away") {
  const std::uint64_t count = std::getenv("GAMEC_TEST_ALL") != nullptr ? 20 * random_games : random_games;
  std::size_t pairs = 0;
  for (std::uint64_t seed = 0; seed < count; seed += stride()) {
    const std::string rules = testing::random_game_with_secrets(seed);
    INFO(rules);
    pairs += check_secrets({testing::TemporaryGame(rules).path()}, {.interpret = true}, of_a_random_game);
  }
  CHECK(pairs > (stride() == 1 ? 200U : 10U));
}

TEST_CASE("the random games catch leaks that are planted") {
  const auto differ_in = [](const auto& leak) {
    return [=](const Twins& twins) { return leak(twins.one, twins.seat) != leak(twins.other, twins.seat); };
  };
  std::map<std::string, std::function<bool(const Twins&)>> uncaught{
      {"the true moves", differ_in([](const Match& match, int seat) {
         return match.decider() == seat ? match.moves().size() : 0;
       })},
      {"a deal told to the owner of the turn", differ_in([](const Match& match, int seat) {
         const game::Ply& ply = match.past().back();
         const bool is_told =
             ply.decider == abi::chance && game::turn_owner(match.description(), ply.before) == seat;
         return is_told ? match.text(ply.move) : "";
       })},
      {"the rule of an open move", differ_in([](const Match& match, int) {
         return match.past().back().concealed ? 0 : game::rule_of(match.past().back().move);
       })},
      {"when a history was forgotten",
       differ_in([](const Match& match, int) { return match.state().back(); })},
      {"scores from the true history", differ_in([](const Match& match, int seat) {
         std::vector<std::int64_t> scores(GAMEC_MAX_PLAYERS);
         game::State view = match.state();
         match.engine().view(match.engine().context, view.data(), match.history().data(), seat);
         match.engine().scores(match.engine().context, view.data(), match.history().data(), scores.data(), 0);
         return scores;
       })},
      {"a random choice among the true moves", [](const Twins& twins) {
         return !choices_agree(twins,
                               [](const Match& match) { return match.moves()[1001 % match.moves().size()]; });
       }}};
  for (std::uint64_t seed = 0; seed < random_games && !uncaught.empty(); ++seed) {
    const testing::TemporaryGame file(testing::random_game_with_secrets(seed));
    each_twins(service::compiler_for({.interpret = true})({file.path()}), of_a_random_game,
               [&](const Twins& twins) {
                 std::erase_if(uncaught, [&](const auto& leak) { return leak.second(twins); });
               });
  }
  for (const auto& [name, leak] : uncaught) FAIL_CHECK(name);
}

TEST_CASE("a player of Batoo is offered just the legal moves") {
  const session::Rules rules = service::compiler_for({.quick = true})({"batoo", {{"size", "7"}}});
  // White's hidden stone stays hidden. Black's comes to light in taking a ko, which may not be taken back.
  Match match(*rules.description, rules.engine);
  for (const std::string& move : game::words_of(
           "d3 f4 f1 b7 b6 f6 46 33 f5 a7 b5=hidden d4=scan a5 a4 b3 c4 f7 c2 d1 g7 d2 c3 e2=hidden "
           "b2=scan d7 b4 f2 d5 a1 e3 a6")) {
    match.play(move);
    REQUIRE(std::ranges::equal(game::Sight(match, match.decider()).moves(), match.moves()));
  }
  CHECK_FALSE(match.find("a5"));
}
