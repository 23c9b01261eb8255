// No lines end an engine, and each of GTP's commands gets one answer.
#include "fuzzing.h"
#include "game/text.h"
#include "protocol/gtp.h"
#include "protocol/uci.h"
#include "service/rules.h"

void gamec::fuzz::read(std::string_view text) {
  static const session::Compile compile = service::compiler_for({.interpret = true});
  static const session::Rules chess = compile({"chess"});
  static const session::Rules go = compile({"go", {{"size", "7"}}});
  // These would open files, or think for as long as they are asked to.
  const std::string small = game::lower_case(game::plain(text));
  std::string printed(text);
  std::erase_if(printed, [](unsigned char character) { return character < ' ' || character == 0x7f; });
  if (printed.find("loadsgf") != std::string::npos || (small + printed).find("strength") != std::string::npos)
    return;

  const protocol::Settings settings{.strength = search::read_strength("random")};
  int answers = 0;
  protocol::Uci uci(compile, chess, settings, [](const std::string& line) {
    insist(line.find('\n') == std::string::npos, "UCI's lines stay whole");
  });
  protocol::Gtp gtp(compile, go, settings, [&](const std::string& answer) {
    insist(answer.find("\n\n") == std::string::npos, "no answer of GTP's ends early");
    ++answers;
  });
  for (const std::string& line : game::split(text, '\n')) {
    uci.execute(line);
    answers = 0;
    gtp.execute(line);
    insist(answers <= 1, "a command gets one answer");
  }
}
