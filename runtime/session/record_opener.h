// Finds the rules of another program's record, and replays it by them. Failures throw game::Error.
#pragma once

#include <map>

#include "records/replay.h"
#include "session/rules.h"

namespace gamec::session {

struct RecordFile {
  std::string name;
  std::size_t size = 0;              // in games
  std::vector<records::Game> games;  // all of them, or the one that was asked for
};

// `FILE#3` asks for the third game. Nothing if the file is a saved game of gamec's own, or no record at all.
std::optional<RecordFile> read_record_file(const std::string& name);

struct OpenedRecord {
  Rules rules;
  game::Match match;
  records::Tags tags;
  game::Options waived;  // so that the game could go on as far as it did
};

// What a person should know about the first game of the file, once it is opened; often nothing.
std::string remarks_on(const RecordFile& file, const OpenedRecord& opened);

// It keeps the rules that it has compiled, for the next game of a file.
class RecordOpener {
 public:
  // What `wanted` says wins over the record. Where it names no game, the record's tags choose among the
  // `likely` one and the library's, or else its first moves do.
  RecordOpener(Compile compile, std::function<std::vector<std::string>()> notated_games, Source wanted,
               std::string likely = {})
      : compile_(std::move(compile)),
        notated_games_(std::move(notated_games)),
        wanted_(std::move(wanted)),
        likely_(std::move(likely)) {}

  // Its error names the file, the line, the game, the move and the rule.
  OpenedRecord open(const records::Game& game, const std::string& file);

 private:
  struct Trial {
    Rules rules;
    records::Replay replay;
    game::Options waived;
  };

  Rules rules_for(const std::string& game, const game::Options& options);
  std::vector<std::string> candidates(const records::Game& game);
  Trial trial(const std::string& name, const records::Game& game);

  Compile compile_;
  std::function<std::vector<std::string>()> notated_games_;
  Source wanted_;
  std::string likely_;
  std::vector<std::string> library_;
  std::map<std::pair<std::string, game::Options>, Rules> compiled_;
};

}  // namespace gamec::session
