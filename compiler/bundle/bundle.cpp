#include "bundle/bundle.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "api/built_game.h"
#include "bundle/system_tools.h"
#include "bundle/wide_playouts.h"
#include "codegen/codegen.h"
#include "game/match.h"
#include "game/text.h"
#include "storage/files.h"

namespace gamec::bundle {
namespace {

// The names that runtime/api is written with.
const std::string model_prefix = "mygame";
const std::string engine_prefix = "gamec_built_";

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size()) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

// Anything but plain characters is escaped, so no text can end the literal or make a trigraph.
std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char byte : text) {
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
    literal += is_plain ? std::string(1, byte) : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  }
  return literal + '"';
}

std::string sizes(const api::BuiltGame& game, const std::string& prefix) {
  const mygame_info& info = game.info();
  std::vector<std::string> options;
  for (const abi::Option& option : game.description.options)
    options.push_back(option.name + "=" + option.value);
  std::string text;
  const auto define = [&](std::string_view name, const auto& value) {
    text += fmt::format("#define {}_{} {}\n", game::upper_case(prefix), name, value);
  };
  define("ID", c_string(info.id));
  define("OPTIONS", c_string(game::join(options, " ")));
  define("PLAYERS", info.player_count);
  define("CELLS", info.cell_count);
  define("ROWS", info.row_count);
  define("COLUMNS", info.column_count);
  define("PLANES", info.plane_count);
  define("ACTIONS", info.action_count);
  define("ACTIONS_IN_PARTS", info.actions_in_parts);
  define("MOVE_CELLS", game.description.move_words - GAMEC_MOVE_CELLS);
  return text +
         fmt::format("\nstruct {}_move {{\n  uint32_t words[{}];\n}};", prefix, game.description.move_words);
}

std::string header_for(std::string model, const api::BuiltGame& game, const std::string& prefix) {
  model = replaced(replaced(model, "/* NOLINTBEGIN(modernize-*) */\n\n", ""),
                   "/* NOLINTEND(modernize-*) */\n\n", "");
  // By way of a mark, in case the prefix itself holds the model's.
  model = replaced(model, game::upper_case(model_prefix) + "_", "\1");
  model = replaced(replaced(model, model_prefix + "_", prefix + "_"), "\1", game::upper_case(prefix) + "_");
  return replaced(model, "/* @sizes@ */", sizes(game, prefix));
}

std::string facts_source(const std::string& bytes, bool has_wide_playouts, const codegen::Target& target) {
  return fmt::format(
      "const char {0}facts[] = {1};\nconst __SIZE_TYPE__ {0}facts_size = {2};\n"
      "const char {0}cpu_features[] = \" {4} \";\n"
      "void {0}{3}(void);\nvoid (*const {0}many_playouts)(void) = {0}{3};\n",
      engine_prefix, c_string(bytes), bytes.size(), has_wide_playouts ? "wide_playouts" : "playouts",
      game::join(target.needs, " "));
}

struct Code {
  backend::Emitted engine;
  std::optional<backend::Emitted> wide_playouts;
};

std::string link(const Code& code, const api::Facts& facts, const BundleRequest& request,
                 const Toolchain& tools) {
  const Scratch scratch;
  std::vector<std::string> joining = {"-r", "-nostdlib", "-fPIC", "-o", scratch.path("joined.o")};
  const auto join = [&](const std::string& name, const std::string& content) {
    storage::write_file(joining.emplace_back(scratch.path(name)), content);
  };
  // A C++ compiler would read even a .c file as C++.
  joining.insert(joining.end(), {"-x", "c"});
  join("facts.c", facts_source(api::pack(facts), code.wide_playouts.has_value(),
                               codegen::Target::named(request.execution.cpu)));
  joining.insert(joining.end(), {"-x", "none"});
  join("engine.o", code.engine.code);
  if (code.wide_playouts) join("wide.o", code.wide_playouts->code);
  joining.push_back(tools.runtime);
  joining.insert(joining.end(), {"-lgcc_eh", "-lgcc"});
  run_tool(tools.c_compiler, joining);

  // Only the C functions stay visible, under their new names, so any number of games can share a program.
  std::vector<std::string> renaming = {scratch.path("joined.o"), scratch.path("game.o"), "--strip-unneeded"};
  for (const std::string& ending : game::words_of(GAMEC_FUNCTION_ENDINGS)) {
    renaming.push_back("--keep-global-symbol=" + request.prefix + ending);
    if (request.prefix == model_prefix) continue;
    // GNU's objcopy goes by the new name, and LLVM's by the old.
    renaming.push_back("--keep-global-symbol=" + model_prefix + ending);
    renaming.push_back(fmt::format("--redefine-sym={0}{2}={1}{2}", model_prefix, request.prefix, ending));
  }
  run_tool(tools.objcopy, renaming);
  if (!request.shared_name) return read_bytes(scratch.path("game.o"));

  run_tool(tools.c_compiler, {"-shared", "-s", "-Wl,--as-needed", "-o", scratch.path("game.so"),
                              scratch.path("game.o"), "-Xlinker", "-soname=" + *request.shared_name});
  return read_bytes(scratch.path("game.so"));
}

}  // namespace

Bundle make_bundle(driver::Program& program, const BundleRequest& request) {
  // A fault in the first position is reported here, where it can be explained.
  const game::Match start(program.description(), program.engine({.interpret = true}));
  api::Facts facts = {program.description(), action_numbering(program, request.actions)};
  const std::string model = read_bytes(installed(model_prefix + ".h", tr("the runtime of built games")));
  const Toolchain tools = toolchain_for(codegen::Target::named(request.execution.cpu).family);
  const Code code = {backend::emit(program.game(), backend::Output::object, request.execution, engine_prefix),
                     wide_playouts(program, request.execution, start, engine_prefix + "wide_playouts")};
  facts.stack = std::max(code.engine.stack, code.wide_playouts ? code.wide_playouts->stack : 0);
  facts.perft_stack = code.engine.perft_stack;
  return {link(code, facts, request, tools), header_for(model, api::BuiltGame(facts, {}), request.prefix)};
}

bool is_good_prefix(std::string_view prefix) {
  const std::string small = game::lower_case(prefix);
  return !small.empty() && small[0] >= 'a' && small[0] <= 'z' && small + "_" != engine_prefix &&
         small.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") == std::string::npos;
}

std::string default_prefix(std::string id) {
  std::ranges::replace(id, '-', '_');
  return is_good_prefix(id) ? id : "game";
}

}  // namespace gamec::bundle
