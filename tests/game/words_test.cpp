#include "i18n/catalogue.h"
#include "i18n/text.h"
#include "support/catch.h"

namespace gamec {

TEST_CASE("a message takes its arguments in any order, and other braces are themselves") {
  const std::vector<i18n::Argument> arguments = {"a{}", 7};
  CHECK(i18n::filled("{} {}", arguments) == "a{} 7");
  CHECK(i18n::filled("{1}{0} { x } {2} {", arguments) == "7a{} { x } {2} {");
}

TEST_CASE("Chinese takes a space beside Latin letters, and none beside itself") {
  const i18n::Speaking chinese({"zh"});
  const auto joined = [](std::string_view pattern, const char* name) {
    return i18n::filled(pattern, std::vector<i18n::Argument>{name});
  };
  CHECK(joined("轮到{}走", "cross") == "轮到 cross 走");
  CHECK(joined("轮到 {} 走", "红方") == "轮到红方走");
  CHECK(joined("（{}）走", "a1") == "（a1）走");
  CHECK(joined("`{}`", "走子") == "`走子`");
}

TEST_CASE("a damaged catalogue has no translations") {
  std::string bytes = "\xde\x12\x04\x95";
  for (; bytes.size() < 64; bytes += '\xff') CHECK(i18n::Catalogue{"zh", bytes}.find("word").empty());
}

}  // namespace gamec
