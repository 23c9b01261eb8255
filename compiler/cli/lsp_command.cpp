#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "i18n/tr.h"
#include "lsp/server.h"

namespace gamec::cli {

Command lsp_command() {
  return {"lsp",
          tr("Be the language server of an editor"),
          {{"--stdio", tr("Talk on standard input and output, as it always does; some editors say this"),
            [](const std::string&) {}}},
          [] {
            return lsp::Server([](const std::string& bytes) {
                     print(bytes);
                     std::fflush(stdout);
                   })
                .serve(STDIN_FILENO);
          }};
}

}  // namespace gamec::cli
