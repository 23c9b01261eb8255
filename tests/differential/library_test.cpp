// Every game of the library, with every option, runs natively as it does in the interpreter.
#include <cstdlib>
#include <sstream>

#include "backend/emit.h"
#include "differential/support/agreement.h"
#include "driver/library.h"
#include "support/catch.h"

namespace gamec::testing {
namespace {

// One game in so many, unless all are asked for. GAMEC_TEST_GAME narrows the run to one game. The sanitizers,
// which are slow, get a small sample.
std::vector<std::string> game_paths(int usual_stride = 1) {
  const char* only = std::getenv("GAMEC_TEST_GAME");
  std::vector<std::string> paths;
  const int stride = std::getenv("GAMEC_SANITIZED") != nullptr  ? 48
                     : std::getenv("GAMEC_TEST_ALL") != nullptr ? 1
                                                                : usual_stride;
  int index = 0;
  for (const driver::LibraryGame& game : driver::library_games()) {
    if (only != nullptr ? game.about.id == only : index++ % stride == 0) paths.push_back(game.path.string());
  }
  return paths;
}

// Each listed value, or the low end of a range.
std::vector<std::string> other_values(const abi::Option& option) {
  if (const std::size_t dots = option.allowed.find(".."); dots != std::string::npos) {
    return {option.name == "move_limit" ? "7" : option.allowed.substr(0, dots)};
  }
  std::vector<std::string> values;
  std::istringstream list(option.allowed);
  for (std::string value; std::getline(list >> std::ws, value, ',');) values.push_back(value);
  std::erase(values, option.default_value);
  return values;
}

// The interpreter's time goes with the number of moves that it must try.
int moves_worth(int effort, const abi::Description& description) {
  int cells = static_cast<int>(description.board.cells.size());
  for (const abi::Slot& slot : description.schema.slots)
    cells += slot.has(abi::Axis::item) || slot.has(abi::Axis::depth) ? 2 * slot.copies : 0;
  cells = std::max(cells, 40);
  return std::max(12, effort * 40 * 40 / cells / cells);
}

}  // namespace

TEST_CASE("native code agrees with the interpreter at every move of every game", "[play]") {
  for (const std::string& path : game_paths()) {
    CAPTURE(path);
    const Loaded loaded({path});
    REQUIRE(loaded.errors().empty());
    driver::Program& program = *loaded.program;
    const abi::Description& description = program.description();
    const gamec_engine& interpreter = program.engine({.interpret = true});
    CHECK(compare_play(description, interpreter, program.engine({}), moves_worth(800, description), 1,
                       true) == "");
    CHECK(compare_play(description, interpreter, program.engine({.quick = true}),
                       moves_worth(200, description), 2, false) == "");
  }
}

TEST_CASE("native code agrees with the interpreter under every option", "[options]") {
  for (const std::string& path : game_paths(2)) {
    const Loaded usual({path});
    REQUIRE(usual.errors().empty());
    for (const abi::Option& option : usual.program->description().options) {
      for (const std::string& value : other_values(option)) {
        CAPTURE(path, option.name, value);
        const Loaded loaded({path, {{option.name, value}}});
        REQUIRE(loaded.errors().empty());
        driver::Program& program = *loaded.program;
        const int moves = option.name == "move_limit" ? 20 : moves_worth(300, program.description());
        CHECK(compare_play(program.description(), program.engine({.interpret = true}),
                           program.engine({.quick = true}), moves, 3, false) == "");
      }
    }
  }
}

TEST_CASE("playouts are those of an honest uniform player, and the same with any lanes or CPU",
          "[playouts]") {
  constexpr std::uint64_t budget = 300;
  for (const std::string& path : game_paths(3)) {
    CAPTURE(path);
    auto loaded = std::make_unique<Loaded>(driver::Request{path});
    REQUIRE(loaded->errors().empty());
    for (const abi::Option& option : std::vector(loaded->program->description().options)) {
      if (option.name == "size" && option.default_value != "8")
        loaded = std::make_unique<Loaded>(driver::Request{path, {{"size", other_values(option)[0]}}});
    }
    driver::Program& program = *loaded->program;
    const abi::Description& description = program.description();
    const gamec_engine& scalar = program.engine({.lanes = 1});
    const int slow_moves = moves_worth(1500, description);
    CHECK(compare_playouts(description, program.engine({.interpret = true}), scalar, slow_moves,
                           std::clamp<std::uint64_t>(slow_moves / 4, 20, budget)) == "");
    // The native lists are checked above, and give a far larger sample in the same time.
    CHECK(compare_playouts(description, program.engine({.quick = true}), scalar,
                           moves_worth(15000, description), budget) == "");
    const std::string tally = tally_text(description, scalar, 5, 21, budget);
    CHECK(tally_text(description, program.engine({.lanes = 8}), 5, 21, budget) == tally);
    CHECK(tally_text(description, program.engine({.cpu = backend::portable_cpu(), .lanes = 1}), 5, 21,
                     budget) == tally);
  }
}

}  // namespace gamec::testing
