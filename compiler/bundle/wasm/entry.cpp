// What a page's script calls. It joins the table to the game's own code and to the explanations.
#include <optional>

#include "explain/dossier.h"
#include "explain/refusal.h"
#include "page/requests.h"

namespace gamec {
namespace {

// The script puts the game's functions in the table of functions, in the order of gamec_engine.
std::uintptr_t first_function = 0;

template <typename>
using Word = std::uint64_t;

std::uint64_t widened(std::uint64_t number) { return number; }
std::uint64_t widened(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

// Generated code takes an address as 64 bits, and WebAssembly checks the types of a call.
template <int index, typename... Arguments>
std::int64_t forward(Arguments... arguments) {
  return reinterpret_cast<std::int64_t (*)(Word<Arguments>...)>(first_function +
                                                                index)(widened(arguments)...);
}

session::Rules rules_of(const explain::Dossier& dossier) {
  return {.source = {dossier.file, dossier.unnamed_options},
          .description = &dossier.game.description,
          .engine = {nullptr, forward<0>, forward<1>, forward<2>, forward<3>, forward<4>, forward<5>,
                     forward<6>, forward<7>, forward<8>},
          .explain =
              [&dossier](const game::State& state, const game::History& history,
                         const std::vector<std::string>& moves) {
                return explain::likeliest_refusal(dossier.game, state.data(), history.data(), moves);
              },
          .grounds =
              [&dossier](const game::State& state, const game::History& history, int end) {
                return explain::grounds(dossier.game, state.data(), history.data(), end, dossier.ends[end]);
              }};
}

std::optional<explain::Unpacked> unpacked;
std::optional<page::Table> table;
std::vector<i18n::Catalogue> languages;

}  // namespace

[[clang::export_name("open")]] void open_table(const char* bytes, std::size_t size, std::uintptr_t functions,
                                               std::uint64_t seed) {
  first_function = functions;
  unpacked = explain::unpack({bytes, size});
  table.emplace(rules_of(unpacked->dossier), seed);
}

// The bytes are the name of a language, a line break, and its catalogue.
[[clang::export_name("learn")]] void learn_language(const char* bytes, std::size_t size) {
  const std::string_view text(bytes, size);
  const std::size_t end = text.find('\n');
  languages.push_back({std::string(text.substr(0, end)), std::string(text.substr(end + 1))});
}

// The answer lasts until the next one.
[[clang::export_name("ask")]] const char* ask_table(const char* request, std::size_t size) {
  static std::string answer;
  answer = page::answer(*table, {request, size}, languages);
  return answer.c_str();
}

}  // namespace gamec
