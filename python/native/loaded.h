// A compiled game, and the same with numbers for its actions. Any thread may use either.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "api/built_game.h"
#include "driver/program.h"
#include "game/match.h"
#include "native/long_call.h"
#include "session/rules.h"

namespace gamec::python {

// Diagnostics, as a person reads them and as JSON.
struct Report {
  std::string text;
  std::string json;
};

// These become the Python exceptions of the same names.
struct RulesError : Report {};
struct IllegalMove : game::Error {
  using Error::Error;
};

class Loaded {
 public:
  explicit Loaded(const driver::Request& request);  // throws RulesError

  [[nodiscard]] driver::Program& program() const { return *program_; }
  [[nodiscard]] const session::Rules& rules() const { return rules_; }
  [[nodiscard]] const abi::Description& description() const { return *rules_.description; }
  [[nodiscard]] const gamec_engine& engine() const { return rules_.engine; }
  [[nodiscard]] const Report& warnings() const { return warnings_; }
  [[nodiscard]] bool sets_move_limit() const;

  // Makes the machine code of play, which the first moves would otherwise make with the GIL held.
  void warm_up();

  // These two take long, and do not need the GIL.
  const search::Studies& studies_for(const search::Strength& strength, const Stop& stop);
  void refuse_telling_moves();  // throws RulesError if a move is found whose legality tells a secret

 private:
  Diagnostics diagnostics_;
  std::shared_ptr<driver::Program> program_;
  session::Rules rules_;
  Report warnings_;
  bool is_warm_ = false;

  std::mutex mutex_;  // for the rest, and for the diagnostics
  // By effort, so that one is never searched while another is added to it.
  std::map<std::uint64_t, std::unique_ptr<search::Studies>> studies_;
  std::optional<std::vector<Diagnostic>> telling_moves_;
};

struct Numbered {
  // `style` is "auto", "whole" or "parts".
  Numbered(std::shared_ptr<Loaded> game, const std::string& style);

  const std::shared_ptr<Loaded> loaded;
  const api::BuiltGame built;
};

}  // namespace gamec::python
