#include "i18n/catalogue.h"

#include <cstdint>
#include <cstring>
#include <utility>

namespace gamec::i18n {
namespace {

// Where the header of a .mo file has these, by "The Format of GNU MO Files" in the manual of gettext.
constexpr std::uint64_t count_at = 8;
constexpr std::uint64_t keys_at = 12;
constexpr std::uint64_t translations_at = 16;
constexpr std::uint32_t magic = 0x950412de;

Catalogue& chosen_catalogue() {
  static Catalogue chosen;
  return chosen;
}

}  // namespace

std::string_view Catalogue::find(std::string_view key) const {
  const auto number = [&](std::uint64_t at) {
    std::uint32_t read = 0;
    if (at + sizeof read <= messages.size()) std::memcpy(&read, messages.data() + at, sizeof read);
    return std::uint64_t{read};
  };
  const auto text = [&](std::uint64_t table, std::uint64_t index) {
    const std::uint64_t entry = number(table) + (8 * index);
    const std::uint64_t start = number(entry + 4);
    return start > messages.size() ? std::string_view()
                                   : std::string_view(messages).substr(start, number(entry));
  };
  if (key.empty() || number(0) != magic) return {};
  for (std::uint64_t low = 0, high = number(count_at); low < high;) {
    const std::uint64_t middle = (low + high) / 2;
    const std::string_view forms = text(keys_at, middle);
    const int order = key.compare(forms.substr(0, forms.find('\0')));
    if (order == 0) return text(translations_at, middle);
    if (order < 0) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return {};
}

const Catalogue& catalogue() { return chosen_catalogue(); }

Catalogue speak(Catalogue chosen) { return std::exchange(chosen_catalogue(), std::move(chosen)); }

}  // namespace gamec::i18n
