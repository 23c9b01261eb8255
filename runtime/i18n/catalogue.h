// The reader's language, and gamec's own messages in it.
#pragma once

#include <string>
#include <string_view>

namespace gamec::i18n {

inline constexpr std::string_view english = "en";

// The C library's gettext reads the same files, but only for a locale that is installed, and not in a page.
struct Catalogue {
  std::string language = std::string(english);  // as a rule file tags it: "zh"
  std::string messages;                         // the bytes of a gettext .mo file

  // Nothing if it has no translation. The forms of a plural follow one another, with a zero byte between.
  [[nodiscard]] std::string_view find(std::string_view key) const;
};

const Catalogue& catalogue();
inline const std::string& language() { return catalogue().language; }

// For the whole process, so no other thread may be at work. Returns the one that was in use.
Catalogue speak(Catalogue chosen);

// Another language until the end of the scope.
class Speaking {
 public:
  explicit Speaking(Catalogue chosen) : before_(speak(std::move(chosen))) {}
  Speaking(const Speaking&) = delete;
  Speaking& operator=(const Speaking&) = delete;
  ~Speaking() { speak(std::move(before_)); }

 private:
  Catalogue before_;
};

}  // namespace gamec::i18n
