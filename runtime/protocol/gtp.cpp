#include "protocol/gtp.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "draw/text_board.h"
#include "game/error.h"
#include "game/text.h"
#include "protocol/alarm.h"
#include "records/stones.h"
#include "records/tags.h"
#include "records/writing.h"
#include "session/record_opener.h"

namespace gamec::protocol {
namespace {

constexpr std::int64_t fewest_moves_to_go = 20;

std::int64_t gtp_int(const std::string& text) {
  const std::int64_t number = game::whole_number(text).value_or(-1);
  if (number < 0 || number > std::numeric_limits<std::int32_t>::max()) throw game::Error("syntax error");
  return number;
}

double gtp_float(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (*end != '\0' || !std::isfinite(number)) throw game::Error("syntax error");
  return number;
}

// The protocol's own words for a failure come first, and the cause after them.
template <typename Work>
auto failing_as(const std::string& failure, const Work& work) try {
  return work();
} catch (const game::Error& error) {
  throw game::Error(failure + "\n" + error.what());
}

}  // namespace

Gtp::Gtp(session::Compile compile, const session::Rules& rules, Settings settings, Print print)
    : board_(std::move(compile), rules), settings_(std::move(settings)), print_(std::move(print)) {
  commands_ = {{"protocol_version", {0, [](const Words&) { return "2"; }}},
               {"name", {0, [](const Words&) { return "gamec"; }}},
               {"version", {0, [this](const Words&) { return settings_.version; }}},
               {"known_command",
                {1, [this](const Words& words) { return commands_.contains(words[0]) ? "true" : "false"; }}},
               {"list_commands",
                {0,
                 [this](const Words&) {
                   const auto names = std::views::keys(commands_);
                   return game::join({names.begin(), names.end()}, "\n");
                 }}},
               {"quit", {0, [](const Words&) { return ""; }}}};
  add_board_commands();
  add_play_commands();
}

void Gtp::add_board_commands() {
  const auto add = [&](const char* name, std::size_t arguments,
                       const std::function<void(const Words&)>& run) {
    commands_[name] = {arguments, [run](const Words& words) {
                         run(words);
                         return "";
                       }};
  };
  add("boardsize", 1, [this](const Words& words) {
    const std::int64_t size = gtp_int(words[0]);
    const game::Options options = option_of_tag("SZ", words[0]);
    try {
      if (options.empty() && size != board_.description().board.rows) throw game::Error("");
      board_.set_options(options, true);
    } catch (const game::Error&) {
      throw game::Error("unacceptable size");
    }
  });
  add("clear_board", 0, [this](const Words&) {
    board_.clear();
    clocks_ = {first_, first_};
  });
  add("komi", 1, [this](const Words& words) {
    const std::string komi = fmt::format("{:.3f}", gtp_float(words[0]));
    failing_as("unacceptable komi", [&] { board_.set_options(option_of_tag("KM", komi), false); });
  });
  add("gamec-option", 2,
      [this](const Words& words) { board_.set_options({{words[0], words[1]}}, board_.is_empty()); });
  add("gamec-strength", 1,
      [this](const Words& words) { settings_.strength = search::read_strength(words[0]); });
  add("set_free_handicap", 0, [this](const Words& words) {
    std::vector<int> bits;
    for (const std::string& vertex : words) {
      const abi::Cell* cell = board_.cell_of(vertex);
      if (cell == nullptr || words.size() < 2) throw game::Error("bad vertex list");
      bits.push_back(cell->bit);
    }
    if (bits.empty() || bits.size() >= board_.description().board.cells.size())
      throw game::Error("bad vertex list");
    place_handicap(bits);
  });
  add("play", 2, [this](const Words& words) { board_.play(player_named(words[0]), words[1]); });
  add("undo", 0, [this](const Words&) { board_.undo(); });
  add("time_settings", 3, [this](const Words& words) {
    const Clock overtime{static_cast<double>(gtp_int(words[1])), gtp_int(words[2])};
    const Clock main{static_cast<double>(gtp_int(words[0])), 0};
    first_ = overtime.seconds > 0 && overtime.stones == 0 ? Clock() : main.seconds > 0 ? main : overtime;
    overtime_ = overtime;
    clocks_ = {first_, first_};
  });
  add("time_left", 3, [this](const Words& words) {
    const Clock left{gtp_float(words[1]), gtp_int(words[2])};
    clocks_[player_named(words[0])] = left;
  });
}

void Gtp::add_play_commands() {
  const auto handicap = [this](const Words& words, bool may_be_fewer) {
    const abi::Board& board = board_.description().board;
    std::int64_t stones = gtp_int(words[0]);
    // Where the engine is free to choose, it may put down fewer than were asked for.
    if (may_be_fewer && stones < std::ssize(board.cells))
      stones = std::min<std::int64_t>(stones, board.rows > 7 && board.rows % 2 == 1 ? 9 : 4);
    return place_handicap(
        failing_as("invalid number of stones", [&] { return records::handicap_points(board, stones); }));
  };
  commands_["fixed_handicap"] = {1, [handicap](const Words& words) { return handicap(words, false); }};
  commands_["place_free_handicap"] = {1, [handicap](const Words& words) { return handicap(words, true); }};
  commands_["genmove"] = {1, [this](const Words& words) { return generate(player_named(words[0]), true); }};
  commands_["reg_genmove"] = {1,
                              [this](const Words& words) { return generate(player_named(words[0]), false); }};
  commands_["loadsgf"] = {1, [this](const Words& words) { return load_sgf(words); }};
  commands_["showboard"] = {
      0, [this](const Words&) {
        return "\n" +
               game::join(draw::text_board(draw::scene_of(game::Sight(board_.match(), {})), false), "\n");
      }};
  commands_["final_score"] = {0, [this](const Words&) {
                                if (!board_.match().over() && !board_.description().has_scores)
                                  throw game::Error("cannot score");
                                return records::sgf_result(board_.match());
                              }};
  // The rules count every stone that stands.
  commands_["final_status_list"] = {
      1, [this](const Words& words) {
        if (words[0] != "alive" && words[0] != "dead" && words[0] != "seki")
          throw game::Error("syntax error");
        Words stones;
        for (const abi::Cell& cell : board_.description().board.cells) {
          if (words[0] == "alive" && game::occupant(board_.description(), board_.match().state(), cell.bit))
            stones.push_back(board_.vertex_of(cell.bit));
        }
        return game::join(stones, "\n");
      }};
}

// An empty line would end the answer early.
void Gtp::answer(char sign, const std::string& id, const std::string& text) {
  std::string lines = game::printable(text);
  for (std::size_t at = 0; (at = lines.find("\n\n", at)) != std::string::npos;) lines.erase(at, 1);
  if (lines.ends_with('\n')) lines.pop_back();
  print_(sign + id + " " + lines + "\n");
}

bool Gtp::execute(std::string_view line) {
  std::string text(line.substr(0, line.find('#')));
  std::ranges::replace(text, '\t', ' ');
  std::erase_if(text, [](unsigned char character) { return character < ' ' || character == 0x7f; });
  Words words = game::words_of(text);
  if (words.empty()) return true;
  const bool has_id = words[0].find_first_not_of("0123456789") == std::string::npos;
  const std::string id = has_id ? words[0] : "";
  words.erase(words.begin(), words.begin() + (has_id ? 1 : 0));
  try {
    const auto command = words.empty() ? commands_.end() : commands_.find(words[0]);
    if (command == commands_.end()) throw game::Error("unknown command");
    if (words.size() <= command->second.arguments) throw game::Error("syntax error");
    answer('=', id, command->second.run({words.begin() + 1, words.end()}));
    return command->first != "quit";
  } catch (const game::Error& error) {
    answer('?', id, error.what());
    return true;
  }
}

int Gtp::player_named(const std::string& colour) const {
  const std::string name = game::lower_case(colour);
  const bool is_black = name == "b" || name == "black";
  if (is_black || name == "w" || name == "white")
    return records::player_of(board_.description(),
                              is_black ? records::Colour::black : records::Colour::white);
  const std::vector<std::string>& players = board_.description().players;
  const auto found = std::ranges::find(players, name);
  if (found == players.end()) throw game::Error("syntax error");
  return static_cast<int>(found - players.begin());
}

// The size and the komi are the options that SGF's tags stand for.
game::Options Gtp::option_of_tag(const std::string& tag, const std::string& value) const {
  if (records::notation_for(board_.description(), records::Format::sgf) == nullptr) return {};
  return records::options_of(board_.description(), {.format = records::Format::sgf, .tags = {{tag, value}}});
}

std::string Gtp::place_handicap(const std::vector<int>& bits) {
  if (!board_.is_empty()) throw game::Error("board not empty");
  board_.set_handicap(bits);
  Words vertices;
  for (const int bit : bits) vertices.push_back(board_.vertex_of(bit));
  return game::join(vertices, " ");
}

std::string Gtp::load_sgf(const Words& words) {
  const std::size_t before = words.size() > 1 ? gtp_int(words[1]) : records::most_moves + 1;
  failing_as("cannot load file", [&] {
    std::optional<session::RecordFile> file = session::read_record_file(words[0]);
    if (!file) throw game::Error("it is not a record");
    records::Game& record = file->games[0];
    record.moves.resize(std::min(record.moves.size(), std::max<std::size_t>(before, 1) - 1));
    board_.load(record);
  });
  return board_.match().decider() == player_named("black") ? "black" : "white";
}

double Gtp::seconds_for(const game::Match& match) const {
  const Clock& clock = clocks_[match.decider()];
  if (!std::isfinite(clock.seconds)) return no_clock;
  if (clock.stones > 0) return share_of_clock(clock.seconds, 0, clock.stones);
  const double of_main =
      share_of_clock(clock.seconds, 0, std::max(fewest_moves_to_go, std::ssize(match.moves()) / 2));
  return overtime_.stones > 0 ? std::max(of_main, share_of_clock(overtime_.seconds, 0, overtime_.stones))
                              : of_main;
}

// For a client that never sends `time_left`.
void Gtp::charge(int player, double seconds) {
  Clock& clock = clocks_[player];
  clock.seconds -= seconds;
  const bool has_run_out = clock.stones > 0 ? --clock.stones == 0 : clock.seconds <= 0;
  if (has_run_out && overtime_.stones > 0) clock = overtime_;
}

std::string Gtp::generate(int player, bool plays) {
  const auto began = std::chrono::steady_clock::now();
  const std::optional<game::Match> match = board_.with_turn_of(player);
  if (!match && !board_.match().over() && board_.match().decider() != player)
    throw game::Error("it is not that colour's turn");
  std::string vertex = "pass";
  const double seconds = match ? seconds_for(*match) : no_clock;
  const search::Strength strength = strength_for(settings_, std::isfinite(seconds));
  if (match) {
    Alarm alarm;
    alarm.set(seconds);
    vertex = board_.vertex_of(
        board_.thinker().think(*match, strength, settings_, std::isfinite(seconds), alarm.has_rung).move);
    board_.thinker().study_meanwhile(strength);
  }
  if (plays) board_.play(player, vertex);
  if (plays) charge(player, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  return vertex;
}

}  // namespace gamec::protocol
