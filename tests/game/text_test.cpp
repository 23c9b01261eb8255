#include "game/text.h"

#include "support/catch.h"

namespace gamec::game {

TEST_CASE("a Chinese keyboard's forms become ASCII") {
  CHECK(plain("\ufeff　ｅ２－ｅ４\u00a0\r") == "e2-e4");
  CHECK(plain("：ｓａｖｅ　“棋”") == ":save \"棋\"");
  CHECK(plain("a1—b2、c3") == "a1-b2,c3");
}

TEST_CASE("shown text cannot drive a terminal") {
  CHECK(printable("a\033[2Jb\n車") == "a\ufffd[2Jb\n車");
  CHECK(printable("\u009b") == "\ufffd");
  CHECK(quote(std::string(61, 'x')) == "`" + std::string(60, 'x') + "...`");
}

TEST_CASE("each stray byte is one bad character") {
  CHECK(printable("\xc0\x80") == "\ufffd\ufffd");            // too long a form
  CHECK(printable("\xed\xa0\x80") == "\ufffd\ufffd\ufffd");  // a surrogate
  CHECK(printable("z\xe8\xbb") == "z\ufffd\ufffd");          // cut short
  CHECK(printable("\U0001fa60") == "\U0001fa60");
}

TEST_CASE("a number is all of its text") {
  CHECK(whole_number("-12") == -12);
  CHECK(whole_number("010") == 10);
  for (const char* text : {"", "1x", " 1", "1.0", "99999999999999999999"}) CHECK_FALSE(whole_number(text));
}

}  // namespace gamec::game
