// Nothing that an editor sends ends the language server, and all that it sends back is framed.
#include "fuzzing.h"
#include "game/text.h"
#include "lsp/framing.h"
#include "lsp/server.h"

void gamec::fuzz::read(std::string_view text) {
  // These would start processes, or search the disk.
  for (const std::string_view word : {"executeCommand", "references", "rename", "file:", "\\u"}) {
    if (text.find(word) != std::string_view::npos) return;
  }
  lsp::Server server([](const std::string& bytes) {
    lsp::Unframer client;
    client.add(bytes);
    const std::optional<std::string> body = client.take();
    insist(body && lsp::framed(*body) == bytes, "an answer is one whole message");
  });
  server.receive(lsp::framed(R"({"id": 0, "method": "initialize", "params": {}})"));
  // Few mutations would keep a length right, so each line is also tried as a body.
  for (const std::string& line : game::split(text, '\n')) server.receive(lsp::framed(line));
  server.receive(text);
  server.catch_up();
}
