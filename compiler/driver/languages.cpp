#include "driver/languages.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "base/source.h"
#include "driver/library.h"
#include "game/text.h"

namespace gamec::driver {
namespace {

i18n::Catalogue read_catalogue(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  std::ostringstream bytes;
  if (!(bytes << file.rdbuf())) return {};
  return {path.stem(), std::move(bytes).str()};
}

}  // namespace

std::vector<i18n::Catalogue> catalogues() {
  std::vector<i18n::Catalogue> all(1);
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(resource_folder() / "locale", missing)) {
    if (entry.path().extension() == ".mo") all.push_back(read_catalogue(entry.path()));
  }
  std::ranges::sort(all.begin() + 1, all.end(), {}, &i18n::Catalogue::language);
  return all;
}

i18n::Catalogue catalogue_for(std::string_view locale) {
  const std::string language = game::lower_case(locale.substr(0, locale.find_first_of("_-.@")));
  return is_language_tag(language) ? read_catalogue(resource_folder() / "locale" / (language + ".mo"))
                                   : i18n::Catalogue();
}

std::string_view environment_locale(const char* category) {
  for (const char* name : {"LC_ALL", category, "LANG"}) {
    if (const char* value = std::getenv(name); value != nullptr && *value != 0) return value;
  }
  return {};
}

}  // namespace gamec::driver
