// From a game's name or path to something that can be played.
#pragma once

#include "backend/engines.h"
#include "driver/files.h"

namespace gamec::driver {

struct Request {
  std::string game;                                          // a path, or a library game's id or name
  std::vector<std::pair<std::string, std::string>> options;  // from -D
  bool from_saved_game = false;  // then an option that is not given has the value that it had `formerly`
  Texts texts;                   // if there are any, they stand for all the files outside the library
  bool reads_disk_too = false;   // then they stand only for themselves
};

// A game that passed the checker. The Diagnostics that it was loaded with must outlive it.
class Program {
 public:
  // Null after an error. A diagnostic without a source is a fault of the request itself.
  static std::unique_ptr<Program> load(const Request& request, Diagnostics& diagnostics);

  // The same files with other options, reporting to the same diagnostics.
  [[nodiscard]] std::unique_ptr<Program> with_options(const Request& request) const {
    return load(request, files_);
  }

  [[nodiscard]] Diagnostics& diagnostics() const { return files_->workspace()->diagnostics; }
  [[nodiscard]] std::vector<std::filesystem::path> paths() const { return files_->paths(); }
  [[nodiscard]] const Texts& own_texts() const { return files_->own_texts(); }
  [[nodiscard]] const ast::File& file() const { return *analysis_.file; }
  [[nodiscard]] const resolve::Symbols& symbols() const { return *analysis_.symbols; }
  [[nodiscard]] const elaborate::Elaborated& elaborated() const { return *analysis_.elaborated; }
  [[nodiscard]] const model::Game& game() const { return elaborated().game; }
  [[nodiscard]] const abi::Description& description() const { return game().description; }
  [[nodiscard]] const backend::Engines& engines() const { return engines_; }

  // Lives as long as the program.
  const gamec_engine& engine(const backend::Execution& execution) { return engines_.engine(execution); }

 private:
  Program(std::shared_ptr<Files> files, front::Analysis analysis)
      : files_(std::move(files)), analysis_(std::move(analysis)), engines_(game()) {}
  static std::unique_ptr<Program> load(const Request& request, const std::shared_ptr<Files>& files);

  std::shared_ptr<Files> files_;
  front::Analysis analysis_;
  backend::Engines engines_;
};

}  // namespace gamec::driver
