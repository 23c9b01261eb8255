// The commands. Each is in a file of its own.
#pragma once

#include <vector>

#include "cli/command.h"

namespace gamec::cli {

Command play_command();
Command list_command();
Command show_command();
Command check_command();
Command test_command();
Command analyze_command();
Command solve_command();
Command match_command();
Command study_command();
Command fmt_command();
Command lsp_command();
Command new_command();
Command perft_command();
Command bench_command();
Command profile_command();
Command replay_command();
Command uci_command();
Command gtp_command();
Command build_command();
Command gallery_command();
Command completion_command();
Command manual_command();

// In the order of `gamec --help`.
inline std::vector<Command> all_commands() {
  // clang-format off
  return {
      play_command(),
      list_command(),
      show_command(),
      new_command(),
      check_command(),
      test_command(),
      fmt_command(),
      lsp_command(),
      analyze_command(),
      solve_command(),
      match_command(),
      study_command(),
      replay_command(),
      uci_command(),
      gtp_command(),
      perft_command(),
      bench_command(),
      profile_command(),
      build_command(),
      gallery_command(),
      completion_command(),
      manual_command(),
  };
  // clang-format on
}

}  // namespace gamec::cli
