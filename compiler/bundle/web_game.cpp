#include "bundle/web_game.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/Wasm.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/Compression.h>

#include "backend/emit.h"
#include "bundle/system_tools.h"
#include "codegen/codegen.h"
#include "driver/languages.h"
#include "driver/library.h"
#include "explain/dossier.h"
#include "game/error.h"
#include "page/sheet.h"
#include "workbench/explanation.h"
#include "workbench/inspection.h"

namespace gamec::bundle {
namespace {

// Browsers refuse a larger function.
constexpr std::uint64_t most_function_bytes = 7'654'321;
constexpr std::uint64_t most_function_locals = 50'000;
constexpr std::uint64_t most_dossier_bytes = std::uint64_t{32} << 20;

void require_room(const abi::Description& description, const std::string& what, std::uint64_t need,
                  std::uint64_t room) {
  if (need <= room) return;
  throw game::Error(tr("{} is too large for a web page: it needs {} {}, and a page allows {}",
                       game::quote(description.about.id), need, what, room));
}

// The object is loaded as it is, with its tables from address 0, below the runtime's own.
void require_loadable(const abi::Description& description, const backend::Emitted& engine) {
  require_room(description, tr("bytes of stack for its longest move"), engine.stack, GAMEC_WEB_STACK / 2);
  const auto object = llvm::cantFail(llvm::object::ObjectFile::createWasmObjectFile({engine.code, "game"}));
  for (const llvm::object::WasmSegment& segment : object->dataSegments()) {
    require_room(description, tr("bytes of tables"),
                 segment.Data.Offset.Inst.Value.Int32 + segment.Data.Content.size(), GAMEC_WEB_TABLES);
  }
  for (const llvm::wasm::WasmFunction& function : object->functions()) {
    std::uint64_t locals = object->types()[function.SigIndex].Params.size();
    for (const llvm::wasm::WasmLocalDecl& run : function.Locals) locals += run.Count;
    require_room(description, tr("bytes of code in one function"), function.Size, most_function_bytes);
    require_room(description, tr("variables in one function"), locals, most_function_locals);
  }
}

std::string deflated_in_base64(std::string_view bytes) {
  llvm::SmallVector<std::uint8_t> deflated;
  llvm::compression::zlib::compress(llvm::arrayRefFromStringRef(bytes), deflated,
                                    llvm::compression::zlib::BestSizeCompression);
  return llvm::encodeBase64(deflated);
}

std::map<std::string, std::string> packed_catalogues() {
  std::map<std::string, std::string> all;
  for (const i18n::Catalogue& catalogue : web_languages())
    all[catalogue.language] = deflated_in_base64(catalogue.language + '\n' + catalogue.messages);
  return all;
}

game::Options unnamed_options(const driver::Request& request) {
  Diagnostics ignored;
  game::Options options;
  if (const auto plain = driver::Program::load({request.game, {}, true}, ignored)) {
    for (const abi::Option& option : plain->description().options)
      options.emplace_back(option.name, option.value);
  }
  return options;
}

explain::Dossier dossier_of(const driver::Program& program, const driver::Request& request) {
  const i18n::Speaking english(i18n::Catalogue{});
  explain::Dossier dossier{program.game(), workbench::written_ends(program)};
  if (std::error_code ignored; std::filesystem::is_regular_file(request.game, ignored))
    dossier.file = std::filesystem::path(request.game).filename();
  if (!program.description().options.empty()) dossier.unnamed_options = unnamed_options(request);
  return dossier;
}

}  // namespace

std::string web_file(const std::string& name) {
  return read_bytes(
      installed("web/" + name, tr("the runtime of web pages, which is built only with Debian's packages,")));
}

page::Languages web_languages() {
  static const std::vector<i18n::Catalogue> all = driver::catalogues();
  return all;
}

std::string rule_sheet(const draw::Scene& scene, const page::Wording& written) {
  // A gamec that cannot make pages still makes sheets, which then show every language.
  const bool has_script = std::filesystem::exists(driver::resource_folder() / "web/sheet.js");
  return page::sheet_html(scene, written, web_languages(), has_script ? web_file("sheet.js") : "");
}

page::Contents web_game(driver::Program& program, const driver::Request& request, bool optimise) {
  static const std::string runtime = deflated_in_base64(web_file("runtime.wasm"));
  static const std::map<std::string, std::string> catalogues = packed_catalogues();
  const abi::Description& description = program.description();
  // A fault in the first position is reported here, where it can be explained.
  const game::Match start(description, program.engine({.interpret = true}));
  const std::string dossier = explain::pack(dossier_of(program, request));
  require_room(description, tr("bytes for its rules"), dossier.size(), most_dossier_bytes);
  const backend::Emitted engine =
      backend::emit(program.game(), backend::Output::object,
                    {.optimise = optimise, .cpu = codegen::web_cpu, .lanes = 1}, "game_");
  require_loadable(description, engine);
  const auto written = [&] { return workbench::flattened(program.symbols()); };
  return {.about = description.about,
          .languages = web_languages(),
          .sheet = deflated_in_base64(
              page::sheet_articles({description, start.state()}, written, web_languages())),
          .runtime = runtime,
          .engine = deflated_in_base64(engine.code),
          .dossier = deflated_in_base64(dossier),
          .catalogues = catalogues,
          .style = web_file("page.css"),
          .script = web_file("main.js"),
          .worker = web_file("worker.js")};
}

}  // namespace gamec::bundle
