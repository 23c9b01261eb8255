// Text as people type it, and text that is safe to show them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamec::game {

inline constexpr char32_t bad_character = 0xfffd;

// Takes one character off the front of UTF-8 text, which must not be empty. A stray byte is bad_character.
char32_t take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);

// Turns full-width forms, odd spaces, dashes and curly quotes into ASCII, and trims the ends.
std::string plain(std::string_view typed);

std::string lower_case(std::string_view text);  // of ASCII letters only
std::string upper_case(std::string_view text);
std::string_view trimmed(std::string_view text);

// Replaces control characters and stray bytes, so that the text cannot drive a terminal. Keeps line breaks.
std::string printable(std::string_view text);

// Someone's input in backquotes, on one line and cut short if it is long.
std::string quote(std::string_view text);

// Between what gamec says of a refusal or a result and the rule's own sentence, in every language.
inline constexpr std::string_view before_sentence = " — ";

// The trimmed parts between separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);
std::vector<std::string> words_of(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// Nothing unless all of the text is one decimal number.
std::optional<std::int64_t> whole_number(std::string_view text);

}  // namespace gamec::game
