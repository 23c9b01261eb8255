// The commands that follow a colon.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "session/session.h"

namespace gamec::session {

// `line` starts with a colon. A command's name may be cut short.
Reply run_command(Session& session, std::string_view line);

bool is_command_name(std::string_view name);

// True if the line is a command that reads or writes a file that it names.
bool names_a_file(std::string_view line);

// The ways to finish the last word of a line, each as the whole word.
std::vector<std::string> completions(const Session& session, const std::string& line);

// Each takes the rest of the line, and throws game::Error.
namespace commands {

// play_commands.cpp
Reply moves(Session& session, const std::string& cell);
Reply undo(Session& session, const std::string& count);
Reply redo(Session& session, const std::string& count);
Reply new_game(Session& session, const std::string& nothing);
Reply history(Session& session, const std::string& nothing);
Reply hint(Session& session, const std::string& strength);
Reply go(Session& session, const std::string& strength);
Reply resign(Session& session, const std::string& player);
Reply seat(Session& session, const std::string& player_and_who);
Reply view(Session& session, const std::string& who);

// rule_commands.cpp
Reply why(Session& session, const std::string& move);
Reply rules(Session& session, const std::string& how_much);
Reply evaluate(Session& session, const std::string& expression);
Reply reload(Session& session, const std::string& nothing);

// file_commands.cpp
Reply start_again(Session& session, const std::string& nothing);
Reply quit(Session& session, const std::string& nothing);
Reply unsaved(Session& session, const std::string& nothing);
Reply resume(Session& session, const std::string& number);
Reply position(Session& session, const std::string& text);
Reply save(Session& session, const std::string& path);
Reply load(Session& session, const std::string& path);
Reply record(Session& session, const std::string& name);
Reply svg(Session& session, const std::string& path);

}  // namespace commands
}  // namespace gamec::session
