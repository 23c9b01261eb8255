#include "cli/description_json.h"

namespace gamec::cli {
namespace {

template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

}  // namespace

Json description_json(const abi::Description& description) {
  std::vector<Json> options;
  options.reserve(description.options.size());
  for (const abi::Option& option : description.options) {
    options.push_back(Json::object({{"name", option.name},
                                    {"value", option.value},
                                    {"default", option.default_value},
                                    {"allowed", option.allowed},
                                    {"about", option.about}}));
  }
  const abi::About& about = description.about;
  return Json::object({{"id", about.id},
                       {"names", about.names},
                       {"fidelity", about.fidelity},
                       {"english", about.english},
                       {"chinese", about.chinese},
                       {"assumed", about.assumed},
                       {"sources", about.sources},
                       {"options", options},
                       {"players", description.players},
                       {"pieces", names_of(description.pieces)},
                       {"cells", names_of(description.board.cells)}});
}

}  // namespace gamec::cli
