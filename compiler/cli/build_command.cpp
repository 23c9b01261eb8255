#include <algorithm>
#include <filesystem>

#include "backend/emit.h"
#include "bundle/bundle.h"
#include "bundle/web_game.h"
#include "cli/commands.h"
#include "cli/loaded_game.h"
#include "game/error.h"
#include "game/text.h"
#include "model/print.h"
#include "storage/files.h"

namespace gamec::cli {
namespace {

namespace fs = std::filesystem;

// A descriptor, a device or a pipe, beside which nothing can be put.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return storage::descriptor_named(path) || fs::is_other(path, ignored);
}

struct BuildArguments {
  driver::Request request;
  backend::Execution execution{.cpu = backend::portable_cpu()};
  std::string emit;
  std::string actions = "auto";
  std::optional<std::string> output;
  std::optional<std::string> header;
  std::optional<std::string> prefix;
  std::optional<std::string> depfile;

  [[nodiscard]] bool is_library() const { return emit == "obj" || emit == "shared"; }
  [[nodiscard]] bool has_file() const { return output && !is_stream(*output); }
  [[nodiscard]] fs::path header_path() const {
    return header ? fs::path(*header) : fs::path(*output).replace_extension(".h");
  }
};

bool is_built(std::string_view bytes) {
  const auto has = [&](std::string_view part) { return bytes.find(part) != std::string_view::npos; };
  const std::string_view first_word = bytes.substr(0, bytes.find_first_of(" \n("));
  const bool is_library = bytes.starts_with("\177ELF") && has("_chance_outcomes") && has("gamec itself");
  const bool is_assembly = bytes.starts_with("\t.text\n\t.file\t\"gamec\"\n");
  const bool is_set_ir = first_word.ends_with("_begin") && has("\n  return ") && has(" after ");
  const bool is_plan = bytes.starts_with("plan of ") && has("\n\nrandom games\n  ");
  const bool is_model = bytes.starts_with("model of ") && has("\n\nstate\n  ");
  return is_library || is_assembly || is_set_ir || is_plan || is_model ||
         bytes.starts_with(page::page_signature) || bytes.starts_with("; ModuleID = 'gamec'\n");
}

// One rule of Make, whose every source is on a line of its own.
bool is_depfile(std::string_view bytes) {
  const std::vector<std::string> lines = game::split(game::trimmed(bytes), '\n');
  const auto is_source = [](const std::string& line) { return line.starts_with('/'); };
  return lines.size() > 1 && lines[0].ends_with(": \\") && bytes.find(".game") != std::string_view::npos &&
         std::all_of(lines.begin() + 1, lines.end(), is_source);
}

// Everything that can be refused is refused before anything is compiled or written.
void check_arguments(const BuildArguments& arguments) {
  if (arguments.prefix && !bundle::is_good_prefix(*arguments.prefix)) {
    throw UsageError(
        tr("--prefix must be a C name that starts with a letter, not {}", game::quote(*arguments.prefix)));
  }
  if (arguments.emit == "html" && !arguments.output && is_terminal(stdout))
    throw UsageError(tr("--emit html needs -o FILE"));
  if (!arguments.has_file() && arguments.depfile) throw UsageError(tr("--depfile needs -o FILE"));
  if (arguments.is_library() && !arguments.has_file() && !(arguments.output && arguments.header))
    throw UsageError(tr("--emit {} needs -o FILE, or `-o -` with --header FILE", arguments.emit));
  if (!arguments.is_library() && (arguments.header || arguments.actions != "auto")) {
    throw UsageError(tr("--header and --actions are for --emit obj and --emit shared"));
  }
  std::vector<fs::path> written;
  if (arguments.output) written.emplace_back(*arguments.output);
  if (arguments.is_library()) written.push_back(arguments.header_path());
  if (arguments.depfile) written.emplace_back(*arguments.depfile);
  std::vector<fs::path> seen;
  for (const fs::path& path : written) {
    const std::string name = game::quote(path.string());
    if (!path.has_filename() || fs::is_directory(path))
      throw UsageError(tr("{} is not the name of a file", name));
    const std::optional<int> descriptor = storage::descriptor_named(path);
    if (!descriptor && is_stream(path)) continue;
    const fs::path real = descriptor ? "/dev/fd/" + std::to_string(*descriptor)
                                     : fs::weakly_canonical(fs::absolute(path)).string();
    if (!fs::is_directory(real.parent_path()))
      throw game::Error(tr("cannot write {}: there is no such folder", game::printable(path.string())));
    if (real.extension() == ".game")
      throw UsageError(tr("{} is a rule file's name, and is not written over", name));
    if (std::ranges::count(seen, real) > 0)
      throw UsageError(tr("{} would be written twice; name another file", name));
    seen.push_back(real);
  }
  if (arguments.output)
    storage::require_replaceable(*arguments.output, is_built, tr("something that gamec built"));
  if (arguments.depfile)
    storage::require_replaceable(*arguments.depfile, is_depfile, tr("a list of rule files"));
  if (arguments.is_library()) {
    storage::require_replaceable(arguments.header_path(), bundle::header_signature,
                                 tr("a header that gamec wrote; name another with --header"));
  }
}

void write_library(driver::Program& program, const BuildArguments& arguments) {
  bundle::BundleRequest request{
      arguments.execution, arguments.prefix.value_or(bundle::default_prefix(program.description().about.id))};
  if (arguments.actions == "whole") request.actions = bundle::ActionStyle::whole;
  if (arguments.actions == "parts") request.actions = bundle::ActionStyle::parts;
  if (arguments.emit == "shared") {
    request.shared_name = arguments.has_file() ? fs::path(*arguments.output).filename().string()
                                               : "lib" + request.prefix + ".so";
  }
  const bundle::Bundle made = bundle::make_bundle(program, request);
  storage::write_file(*arguments.output, made.code);
  storage::write_file(arguments.header_path(), made.header);
}

std::string listing(const model::Game& game, const BuildArguments& arguments) {
  if (arguments.emit == "model") return model::print(game);
  if (arguments.emit == "plan") return backend::plan_text(game, arguments.execution);
  backend::Output kind = backend::Output::assembly;
  if (arguments.emit == "ir") kind = backend::Output::set_ir;
  if (arguments.emit == "llvm") kind = backend::Output::llvm;
  return backend::emit(game, kind, arguments.execution, arguments.prefix.value_or("game") + "_").code;
}

std::string for_make(const fs::path& path) {
  std::string escaped;
  for (const char byte : path.string()) {
    if (byte == ' ' || byte == '#') escaped += '\\';
    if (byte == '$') escaped += '$';
    escaped += byte;
  }
  return escaped;
}

void write_depfile(const driver::Program& program, const BuildArguments& arguments) {
  std::string rule = for_make(*arguments.output) + ":";
  for (const fs::path& path : program.paths()) rule += " \\\n  " + for_make(fs::absolute(path));
  storage::write_file(*arguments.depfile, rule + "\n");
}

int build(const BuildArguments& arguments) {
  check_arguments(arguments);
  const LoadedGame loaded(arguments.request);
  try {
    if (arguments.is_library()) {
      write_library(loaded.program(), arguments);
    } else if (arguments.emit == "html") {
      storage::write_file(arguments.output.value_or("-"),
                          page::page_html(bundle::web_game(loaded.program(), arguments.request,
                                                           arguments.execution.optimise)));
    } else {
      storage::write_file(arguments.output.value_or("-"), listing(loaded.program().game(), arguments));
    }
  } catch (const std::invalid_argument& error) {
    throw UsageError(error.what());
  }
  if (arguments.depfile) write_depfile(loaded.program(), arguments);
  return exit_success;
}

}  // namespace

Command build_command() {
  const auto arguments = std::make_shared<BuildArguments>();
  return {
      "build",
      tr("Compile a game to a web page or a library, or show its code"),
      {game_parameter(arguments->request), options_parameter(arguments->request),
       required(choice("--emit KIND", arguments->emit,
                       {"html", "shared", "obj", "asm", "llvm", "ir", "plan", "model"}, tr("What to write"))),
       text("-o,--output FILE", arguments->output,
            tr("Where to write it (text goes to standard output otherwise)")),
       text("--header FILE", arguments->header,
            tr("Where to write the C header (default beside the library)")),
       text("--prefix NAME", arguments->prefix, tr("What the C names start with (default the game's id)")),
       choice("--actions STYLE", arguments->actions, {"auto", "whole", "parts"},
              tr("Whether an action number is a whole move or a part of one")),
       text("--depfile FILE", arguments->depfile,
            tr("List the rule files that were read, for Make or Ninja")),
       cpu_parameter(arguments->execution), lanes_parameter(arguments->execution),
       no_optimise_parameter(arguments->execution)},
      [arguments] { return build(*arguments); }};
}

}  // namespace gamec::cli
