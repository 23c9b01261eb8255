#include "game/record.h"

#include <algorithm>

#include "game/error.h"
#include "game/position.h"
#include "game/text.h"

namespace gamec::game {
namespace {

constexpr int format_version = 1;

std::string place_in(const std::string& origin, int line) {
  return printable(origin) + ":" + std::to_string(line) + ": ";
}

class RecordReader {
 public:
  void read(const std::string& written, int number) {
    const std::string line = plain(written);
    if (line.empty() || line.starts_with("//")) return;
    if (line.find("\ufffd") != std::string::npos) {
      throw Error(tr("this line is not UTF-8; if the file is GBK or Big5, save it as UTF-8"));
    }
    if (part_ == Part::signature) {
      read_signature(line);
    } else if (part_ == Part::header) {
      read_header(line, written);
    } else {
      read_move(line, number);
    }
  }

  [[nodiscard]] const Record& finish() const {
    if (part_ == Part::signature) throw Error(tr("this is not a saved game: it is empty"));
    if (part_ == Part::header) throw Error(tr("the file ends before its line `moves:`"));
    return record_;
  }

 private:
  enum class Part : std::uint8_t { signature, header, moves };

  void read_signature(const std::string& line) {
    const std::string words = lower_case(join(words_of(line), " "));
    if (!words.starts_with(record_signature)) {
      throw Error(tr("this is not a saved game, which would start with {}", quote(record_signature)));
    }
    const std::string_view version = trimmed(std::string_view(words).substr(record_signature.size()));
    if (whole_number(version) != format_version) {
      throw Error(tr("this gamec reads version {} of saved games, not {}", format_version, quote(version)));
    }
    part_ = Part::header;
  }

  void read_header(const std::string& line, const std::string& written) {
    const std::size_t colon = line.find(':');
    const std::string key = lower_case(trimmed(line.substr(0, colon)));
    const std::string value(colon == std::string::npos ? "" : trimmed(line.substr(colon + 1)));
    if (key == "moves" && value.empty()) {
      if (record_.game.empty()) throw Error(tr("the line `game: ID` is missing before the moves"));
      part_ = Part::moves;
    } else if (key == "game" && record_.game.empty()) {
      record_.game = value;
    } else if (key == "file" && record_.file.empty()) {
      // A file's name may really hold full-width characters.
      const std::size_t ascii = written.find(':');
      record_.file =
          ascii == std::string::npos ? value : trimmed(std::string_view(written).substr(ascii + 1));
    } else if (key == "position" && !record_.position) {
      record_.position = value;
    } else if (key == "resigned" && record_.resigner.empty() && !value.empty()) {
      record_.resigner = value;
    } else if (key == "option") {
      read_option(value);
    } else {
      throw Error(
          tr("expected `option:`, or one each of `game:`, `file:`, `position:`, `resigned:` and `moves:`, "
             "not {}",
             quote(line)));
    }
  }

  void read_option(const std::string& setting) {
    std::vector<std::string> sides = split(setting, '=');
    // A name or a value may itself hold the sign.
    if (const std::size_t sign = setting.find(" = "); sides.size() > 2 && sign != std::string::npos)
      sides = {setting.substr(0, sign), setting.substr(sign + 3)};
    if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
      throw Error(tr("expected `option: NAME = VALUE`, not {}", quote(setting)));
    }
    if (std::ranges::count(record_.options, sides[0], &Options::value_type::first) > 0) {
      throw Error(tr("the option {} is set twice", quote(sides[0])));
    }
    record_.options.emplace_back(sides[0], sides[1]);
  }

  // A move's number may be left out. If it is there, it shows that no line was lost.
  void read_move(const std::string& line, int number) {
    std::string_view move = std::string_view(line).substr(0, line.find(" //"));
    const std::size_t stop = move.find('.');
    const auto count =
        stop == std::string_view::npos ? std::nullopt : whole_number(trimmed(move.substr(0, stop)));
    if (count && *count != std::ssize(record_.moves) + 1) {
      throw Error(tr("this is move {}, but it is numbered {}", record_.moves.size() + 1, *count));
    }
    if (count) move.remove_prefix(stop + 1);
    record_.moves.push_back({std::string(trimmed(move)), number});
  }

  Record record_;
  Part part_ = Part::signature;
};

}  // namespace

Options overridden(Options options, const Options& changes) {
  for (const auto& change : changes) {
    std::erase_if(options, [&](const auto& option) { return option.first == change.first; });
    options.push_back(change);
  }
  return options;
}

Record record_of(const Match& match) {
  const abi::Description& description = match.description();
  Record record{.game = description.about.id};
  for (const abi::Option& option : description.options)
    record.options.emplace_back(option.name, option.value);
  if (std::string first =
          position_text(description, position_of(description, match.first_state(), match.history()));
      first != position_text(description, description.start)) {
    record.position = std::move(first);
  }
  for (const Ply& ply : match.past()) record.moves.push_back({match.text(ply.move)});
  if (const std::optional<int> player = match.resigner()) record.resigner = description.players[*player];
  return record;
}

std::string record_text(const Record& record) {
  std::string text = std::string(record_signature) + " " + std::to_string(format_version) + "\n";
  const auto add = [&](const std::string& line) {
    if (line.find_first_of("\r\n") != std::string::npos)
      throw Error(tr("{} cannot be saved on one line", quote(line)));
    text += line + "\n";
  };
  add("game: " + record.game);
  if (!record.file.empty()) add("file: " + record.file);
  for (const auto& [name, value] : record.options) add("option: " + name + " = " + value);
  if (record.position) add("position: " + *record.position);
  if (!record.resigner.empty()) add("resigned: " + record.resigner);
  add("moves:");
  for (std::size_t i = 0; i < record.moves.size(); ++i)
    add(std::to_string(i + 1) + ". " + record.moves[i].move);
  return text;
}

Record read_record(std::string_view text, const std::string& origin) {
  RecordReader reader;
  int number = 0;
  try {
    const bool has_line_feeds = text.find('\n') != std::string_view::npos;
    for (const std::string& line : split(text, has_line_feeds ? '\n' : '\r')) reader.read(line, ++number);
    return reader.finish();
  } catch (const Error& error) {
    throw Error(place_in(origin, number) + error.what());
  }
}

Replay replay(const abi::Description& description, const gamec_engine& engine, const Record& record) {
  Replay result{{description, engine,
                 record.position ? read_played_position(description, *record.position) : description.start}};
  try {
    for (const Record::Entry& entry : record.moves) result.match.play(entry.move);
    if (!record.resigner.empty()) result.match.resign(read_player(description, record.resigner));
  } catch (const Fault& fault) {
    result.problem = fault.cause();
  } catch (const Error& error) {
    result.problem = error.what();
  }
  return result;
}

Match replay_all(const abi::Description& description, const gamec_engine& engine, const Record& record,
                 const std::string& origin) {
  std::optional<Replay> result;
  try {
    result = replay(description, engine, record);
  } catch (const Error& error) {
    throw Error(tr("{}: its first position does not fit the rules: {}", printable(origin), error.what()));
  }
  if (result->problem.empty()) return std::move(result->match);
  const std::size_t played = result->match.past().size();
  if (played == record.moves.size())
    throw Error(tr("{}: its resignation does not fit the rules: {}", printable(origin), result->problem));
  throw Error(tr("{}move {} does not fit the rules: {}", place_in(origin, record.moves[played].line),
                 played + 1, result->problem));
}

}  // namespace gamec::game
