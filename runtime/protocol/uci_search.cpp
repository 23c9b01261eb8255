#include "protocol/uci_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "game/error.h"
#include "game/text.h"
#include "notation/coordinates.h"
#include "search/budget.h"

namespace gamec::protocol {
namespace {

constexpr std::int64_t usual_moves_to_go = 30;
constexpr std::int64_t most_nodes = 1'000'000'000'000;
constexpr double centipawns_in_a_logit = 174;  // as on Elo's scale, where 400 is odds of ten to one

}  // namespace

Go read_go(std::span<const std::string> words, int seat) {
  constexpr std::array numbered{"wtime", "btime", "winc", "binc",    "movestogo",
                                "depth", "nodes", "mate", "movetime"};
  std::map<std::string, std::int64_t> numbers;
  Go go;
  bool lists_moves = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (std::ranges::count(numbered, word) > 0) {
      const std::optional<std::int64_t> number =
          ++at < words.size() ? game::whole_number(words[at]) : std::nullopt;
      if (!number) throw game::Error(game::quote(word) + " needs a whole number");
      numbers[word] = std::clamp<std::int64_t>(*number, 0, most_nodes);
      lists_moves = false;
    } else if (word == "infinite" || word == "ponder") {
      (word == "ponder" ? go.ponders : go.is_endless) = true;
    } else if (lists_moves) {
      go.only.push_back(word);
    } else {
      lists_moves = word == "searchmoves";
    }
  }
  const auto seconds = [&](const char* name) { return static_cast<double>(numbers[name]) / 1000; };
  if (numbers.contains("depth")) go.depth = numbers["depth"];
  if (numbers.contains("mate")) go.depth = 2 * numbers["mate"];
  if (numbers.contains("nodes")) go.nodes = numbers["nodes"];
  if (numbers.contains("movetime")) go.seconds = seconds("movetime");
  if (const char* clock = seat == 0 ? "wtime" : "btime"; numbers.contains(clock)) {
    const std::int64_t moves = numbers["movestogo"] > 0 ? numbers["movestogo"] : usual_moves_to_go;
    go.seconds =
        std::min(go.seconds, share_of_clock(seconds(clock), seconds(seat == 0 ? "winc" : "binc"), moves));
  }
  return go;
}

UciSearch::UciSearch(Thinker& thinker, game::Match match, std::vector<game::Move> moves, const Go& go,
                     Settings settings, int first_row, Print print)
    : thinker_(thinker),
      match_(std::move(match)),
      moves_(std::move(moves)),
      go_(go),
      settings_(std::move(settings)),
      first_row_(first_row),
      print_(std::move(print)),
      may_answer_(!go.is_endless && !go.ponders) {
  if (may_answer_) alarm_.set(go.seconds);
  thread_ = std::thread([this] { run(); });
}

UciSearch::~UciSearch() {
  if (!may_answer_) stop();
  thread_.join();
}

void UciSearch::release() {
  may_answer_ = true;
  may_answer_.notify_all();
}

void UciSearch::stop() {
  alarm_.has_rung = true;
  release();
}

void UciSearch::ponder_hit() {
  if (may_answer_ || go_.is_endless) return;
  alarm_.set(go_.seconds);
  release();
}

// The opponent cannot be kept to some of its moves, so each is searched from the other side.
search::Choice UciSearch::best_of_moves(search::Strength strength) {
  constexpr double seconds_without_a_clock = 10;
  const auto count = static_cast<double>(moves_.size());
  strength.seconds = std::min({strength.seconds, go_.seconds,
                               std::isfinite(go_.seconds) ? no_clock : seconds_without_a_clock}) /
                     count;
  strength.effort /= moves_.size();
  strength.depth = std::max(strength.depth - 1, 1);
  search::Choice best{.expected = -1};
  for (const game::Move& move : moves_) {
    game::Match after = match_;
    after.play(move);
    double expected =
        0.5 + (0.5 * static_cast<double>(std::clamp<std::int64_t>(after.payoffs()[match_.decider()], -1, 1)));
    if (!after.over()) {
      const search::Choice reply = thinker_.think(after, strength, settings_, true, alarm_.has_rung);
      expected = after.decider() == match_.decider() ? reply.expected : 1 - reply.expected;
      best.depth = reply.depth + 1;
      best.effort += reply.effort;
    }
    if (expected > best.expected) std::tie(best.move, best.expected) = std::pair(move, expected);
  }
  return best;
}

std::string UciSearch::info(const search::Choice& choice) const {
  const auto milliseconds =
      std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began_)
          .count();
  std::string score;
  const std::int64_t proved = choice.proof ? game::payoff(choice.proof->outcome, match_.decider()) : 0;
  if (proved != 0) {
    score = fmt::format(" score mate {}", proved * ((choice.proof->distance + 1) / 2));
  } else if (choice.depth > 0 || choice.playouts > 0) {
    const double expected = std::clamp(choice.expected, 1e-6, 1 - 1e-6);
    score =
        fmt::format(" score cp {}", std::lround(centipawns_in_a_logit * std::log(expected / (1 - expected))));
  }
  return fmt::format("info depth {}{} nodes {} time {} pv ", std::max(choice.depth, 1), score,
                     choice.effort / search::effort_of_a_position, milliseconds);
}

void UciSearch::run() {
  const bool hurries = go_.is_endless || go_.ponders || std::isfinite(go_.seconds);
  search::Strength strength =
      strength_for(settings_, go_.is_endless || std::isfinite(go_.seconds) || go_.nodes || go_.depth);
  const search::Strength studied = strength;
  if (go_.nodes)
    strength.effort =
        std::min(strength.effort, static_cast<std::uint64_t>(*go_.nodes) * search::effort_of_a_position);
  if (go_.depth) {
    strength.depth = static_cast<int>(std::clamp<std::int64_t>(*go_.depth, 1, strength.depth));
    // A tree search has no depth, so it gets twice the playouts for each move of it.
    strength.playouts = std::min(strength.playouts, std::uint64_t{500} << std::min(strength.depth, 40));
  }
  std::string move = "0000";
  try {
    // A client that sets a limit waits for no study.
    const search::Choice choice =
        moves_.empty()
            ? thinker_.think(match_, strength, settings_, hurries || go_.nodes || go_.depth, alarm_.has_rung)
            : best_of_moves(strength);
    move = match_.text(choice.move) == "pass" ? move
                                              : notation::coordinates_text(match_, choice.move, first_row_);
    print_(info(choice) + move);
  } catch (const std::exception& error) {
    print_("info string error: " + game::join(game::split(game::printable(error.what()), '\n'), " "));
  }
  may_answer_.wait(false);
  print_("bestmove " + move);
  thinker_.study_meanwhile(studied);
}

}  // namespace gamec::protocol
