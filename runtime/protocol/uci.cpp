#include "protocol/uci.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include <set>
#include "game/error.h"
#include "game/position.h"
#include "game/text.h"
#include "protocol/options.h"
#include "records/replay.h"
#include "records/tags.h"

namespace gamec::protocol {
namespace {

constexpr int most_threads = 256;
constexpr int most_megabytes = 4096;

std::string one_line(const std::string& text) {
  return game::join(game::words_of(game::join(game::split(game::printable(text), '\n'), " ")), " ");
}

std::string option_line(const abi::Option& option) {
  const std::string start = "option name " + option.name + " type ";
  if (option.choices == std::vector<std::string>{"true", "false"})
    return start + "check default " + option.value;
  if (!option.choices.empty())
    return fmt::format("{}combo default {} var {}", start, option.value, fmt::join(option.choices, " var "));
  return fmt::format("{}spin default {} min {} max {}", start, option.value,
                     option.allowed.substr(0, option.allowed.find('.')),
                     option.allowed.substr(option.allowed.rfind('.') + 1));
}

std::int64_t number_up_to(const std::string& text, int most) {
  const std::int64_t number = game::whole_number(text).value_or(0);
  if (number < 1 || number > most)
    throw game::Error(fmt::format("{} is not a number from 1 to {}", game::quote(text), most));
  return number;
}

}  // namespace

Uci::Uci(session::Compile compile, const session::Rules& rules, Settings settings, Print print)
    : compile_(std::move(compile)), settings_(std::move(settings)), print_(std::move(print)) {
  use(rules);
}

void Uci::say(const std::string& line) {
  const std::scoped_lock lock(printing_);
  if (line.starts_with("bestmove")) is_searching_ = false;
  print_(one_line(line));
}

void Uci::refuse(const std::string& why) { say("info string error: " + why); }

void Uci::use(session::Rules rules) {
  require_fit(*rules.description, "UCI");
  game::Match start(*rules.description, rules.engine);
  thinker_ = std::make_unique<Thinker>(std::move(rules));
  match_ = std::move(start);
  lenient_.reset();
  is_lenient_ = false;
}

bool Uci::execute(std::string_view line) {
  constexpr std::array commands{"uci",      "debug", "isready", "setoption", "register", "ucinewgame",
                                "position", "go",    "stop",    "ponderhit", "quit"};
  const std::vector<std::string> all = game::words_of(game::plain(line));
  // The protocol asks an engine to pass over the words that it does not know.
  const auto command = std::ranges::find_first_of(all, commands);
  if (command == all.end()) {
    if (!all.empty()) refuse(game::quote(all[0]) + " is not a command");
    return true;
  }
  const Words rest(command + 1, all.end());
  if (search_ && (*command == "stop" || *command == "quit")) search_->stop();
  if (search_ && *command == "ponderhit") search_->ponder_hit();
  try {
    if (*command == "uci") introduce();
    if (*command == "isready") get_ready();
    if (*command == "setoption") set_option(rest);
    if (*command == "ucinewgame") set_position(std::array<std::string, 1>{"startpos"});
    if (*command == "position") set_position(rest);
    if (*command == "go") go(rest);
  } catch (const game::Error& error) {
    refuse(error.what());
    if (*command == "isready") say("readyok");
    if (*command == "go") say("bestmove 0000");
  }
  return *command != "quit";
}

void Uci::introduce() {
  const abi::Description& description = *thinker_->rules.description;
  say(fmt::format("id name gamec {} ({})", settings_.version, description.about.id));
  say("id author the gamec project");
  say(fmt::format("option name Threads type spin default {} min 1 max {}", settings_.threads, most_threads));
  say(fmt::format("option name Hash type spin default {} min 1 max {}", settings_.bytes >> 20,
                  most_megabytes));
  say("option name Ponder type check default false");
  say("option name Strength type string default " + (settings_.strength ? settings_.strength->name : "best"));
  // The protocol's own name for no variant is always on offer, so that any client can be shown any game.
  say(fmt::format("option name UCI_Variant type combo default {} var {}", description.about.id,
                  fmt::join(std::set<std::string>{description.about.id, "chess"}, " var ")));
  if (std::ranges::count(description.notations.position.fields, abi::NotationField::Type::rook_files,
                         &abi::NotationField::type) > 0)
    say("option name UCI_Chess960 type check default true");
  for (const abi::Option& option : description.options) say(option_line(option));
  say("uciok");
}

void Uci::get_ready() {
  if (!is_searching_) {
    search_.reset();
    thinker_->get_ready(strength_for(settings_, true));
    thinker_->study_meanwhile(strength_for(settings_, true));
  }
  say("readyok");
}

void Uci::set_option(Words words) {
  search_.reset();
  const auto sign = std::ranges::find(words, "value");
  if (words.size() < 2 || words[0] != "name" || sign == words.end())
    throw game::Error("the command is `setoption name NAME value VALUE`");
  const std::string name = game::lower_case(game::join({words.begin() + 1, sign}, " "));
  const std::string value = game::join({sign + 1, words.end()}, " ");
  const std::vector<abi::Option>& options = thinker_->rules.description->options;
  const auto option =
      std::ranges::find(options, name, [](const abi::Option& one) { return game::lower_case(one.name); });
  if (name == "threads") {
    settings_.threads = static_cast<int>(number_up_to(value, most_threads));
  } else if (name == "hash") {
    settings_.bytes = static_cast<std::size_t>(number_up_to(value, most_megabytes)) << 20;
  } else if (name == "strength") {
    settings_.strength =
        game::lower_case(value) == "best" ? std::nullopt : std::optional(search::read_strength(value));
  } else if (name == "uci_variant") {
    names_variant_ = true;
  } else if (option != options.end()) {
    if (option->value != value) use(with_options(compile_, thinker_->rules, {{option->name, value}}));
  } else if (name != "ponder" && name != "uci_chess960" && name != "uci_analysemode" &&
             name != "uci_opponent") {
    throw game::Error("there is no option " + game::quote(name));
  }
}

game::Move Uci::read_move(const game::Match& match, const std::string& text) {
  const std::string meant = text == "0000" ? "pass" : text;
  const notation::Reading reading = reader_.read(notation::scene_of(match), meant);
  const session::Rules& rules = (is_lenient_ ? lenient_ : thinker_)->rules;
  if (reading.legal.empty()) throw game::Error(records::refusal_of(match, meant, reading, rules.explain));
  reader_.settle(notation::scene_of(match), meant);
  return reading.legal[0];
}

// It stops where the game ends.
game::Match Uci::replayed(const session::Rules& rules, Words words) {
  const auto moves = std::ranges::find(words, "moves");
  const bool is_start = moves - words.begin() == 1 && words[0] == "startpos";
  if (!is_start && (moves - words.begin() < 2 || (words[0] != "fen" && words[0] != "sfen")))
    throw game::Error(
        "the command is `position startpos` or `position fen TEXT`, and then perhaps `moves …`");
  const abi::Description& description = *rules.description;
  game::Match match(
      description, rules.engine,
      is_start ? description.start
               : game::read_position(description, rules.engine, game::join({words.begin() + 1, moves}, " ")));
  for (auto text = moves; text != words.end() && ++text != words.end() && !match.over();)
    match.play(read_move(match, *text));
  return match;
}

void Uci::set_position(Words words) {
  search_.reset();
  match_.reset();
  is_lenient_ = false;
  game::Match match = replayed(thinker_->rules, words);
  if (const game::Options waivers = records::waivers_of(match.description());
      match.over() && !waivers.empty()) {
    if (!lenient_) lenient_ = std::make_unique<Thinker>(with_options(compile_, thinker_->rules, waivers));
    is_lenient_ = true;
    match = replayed(lenient_->rules, words);
  }
  if (const auto left = words.end() - std::ranges::find(words, "moves") - 1 - std::ssize(match.past());
      left > 0)
    throw game::Error("the game is over before " + game::quote(*(words.end() - left)));
  match_ = std::move(match);
}

void Uci::go(Words words) {
  search_.reset();
  if (!match_) throw game::Error("the last position was refused, so there is none to search");
  if (match_->over()) {
    const bool has_lost = match_->payoffs()[match_->decider()] < 0;
    say(has_lost ? "info depth 0 score mate 0" : "info depth 0 score cp 0");
    return say("bestmove 0000");
  }
  const Go limits = read_go(words, match_->decider());
  std::vector<game::Move> moves;
  for (const std::string& text : limits.only) moves.push_back(read_move(*match_, text));
  const bool has_iccs =
      notation::find_style(match_->description(), abi::MoveNotation::Style::iccs) != nullptr;
  is_searching_ = true;
  search_.emplace(is_lenient_ ? *lenient_ : *thinker_, *match_, moves, limits, settings_,
                  reader_.first_row.value_or(has_iccs && !names_variant_ ? 0 : 1),
                  [this](const std::string& line) { say(line); });
}

}  // namespace gamec::protocol
