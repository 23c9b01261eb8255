#include "terminal/terminal.h"

#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <utility>

#include <algorithm>
#include "draw/typeset.h"
#include "game/error.h"
#include "game/text.h"
#include "session/commands.h"
#include "session/explanation.h"
#include "session/overview.h"
#include "session/unsaved.h"
#include "terminal/line_editor.h"
#include "terminal/screen.h"

namespace gamec::terminal {
namespace {

using session::Reply;
using session::Session;
using session::UnsavedGame;

// A game without a move limit may never end when no person sits in it.
constexpr int most_moves_unattended = 10'000;
constexpr int widest_text = 100;

// While one lives, Ctrl-C sets a flag and does not end the program.
class InterruptCatcher {
 public:
  explicit InterruptCatcher(std::atomic<bool>& flag) {
    flag_ = &flag;
    struct sigaction action{};
    action.sa_handler = [](int) { *flag_ = true; };
    sigaction(SIGINT, &action, &previous_);
  }
  InterruptCatcher(const InterruptCatcher&) = delete;
  InterruptCatcher& operator=(const InterruptCatcher&) = delete;
  ~InterruptCatcher() { sigaction(SIGINT, &previous_, nullptr); }

 private:
  static inline std::atomic<bool>* flag_ = nullptr;
  struct sigaction previous_{};
};

class Terminal {
 public:
  Terminal(Session& session, bool colour)
      : session_(session),
        colour_(colour),
        editor_([&session](const std::string& line) { return session::completions(session, line); }) {}

  bool run() {
    std::optional<InterruptCatcher> catcher;
    if (editor_.is_interactive()) {
      catcher.emplace(session_.interrupted);
      session_.keeper.confirm = std::bind_front(&Terminal::confirm, this);
    }
    greet();
    if (session_.keeper.keeps_copies) offer_unsaved_game();
    Reply reply{.redraw = true};
    for (; !reply.quit; reply = answer_line()) {
      keep();
      guarded([&] { present(reply); });
    }
    say(reply.text);
    session_.keeper.confirm = nullptr;
    return session_.keeper.keeps_copies || !has_failed_file_;
  }

 private:
  [[nodiscard]] std::string styled(const char* code, const std::string& text) const {
    return colour_ ? fmt::format("\033[{}m{}\033[0m", code, text) : text;
  }

  void say(std::string_view text, const char* code = nullptr) const {
    if (text.ends_with('\n')) text.remove_suffix(1);
    const std::string safe = game::printable(text);
    if (!safe.empty()) std::puts((code == nullptr ? safe : styled(code, safe)).c_str());
    std::fflush(stdout);
  }

  // False after an error, which has been shown.
  bool guarded(const std::function<void()>& action) {
    session_.width = std::min(terminal_width(), widest_text);
    try {
      session_.discreetly([&] {
        action();
        return Reply{};
      });
      return true;
    } catch (const game::Error& error) {
      say(error.what(), "31");
      return false;
    }
  }

  void greet() const {
    const abi::Description& description = session_.description();
    const abi::About& about = description.about;
    const int width = std::min(terminal_width(), widest_text);
    say(about.id + (about.names.empty() ? "" : "  " + about.names.front()), "1");
    if (about.fidelity == "reconstructed")
      say(draw::wrapped(session::fidelity_meaning(about.fidelity), width, tr("Reconstructed. ")));
    const int last = static_cast<int>(description.players.size()) - 1;
    const bool has_opponent = !session_.is_person(0) || !session_.is_person(last);
    say(draw::wrapped(has_opponent
                          ? tr("Type a move, :rules or :help.")
                          : tr("Type a move, :rules or :help. For an opponent, type :seat {} computer",
                               game::player_called(description, last)),
                      width),
        "2");
  }

  // The last of this game, or else the last of any.
  void offer_unsaved_game() const {
    std::vector<UnsavedGame> games = session::unsaved_games();
    std::erase_if(games, [&](const UnsavedGame& one) { return one.path == session_.keeper.copy(); });
    if (games.empty()) return;
    auto offered = std::ranges::find(games, session_.description().about.id, &UnsavedGame::game);
    if (offered == games.end()) offered = games.begin();
    const std::string command =
        offered == games.begin() ? ":resume" : fmt::format(":resume {}", offered - games.begin() + 1);
    say(draw::wrapped(
        games.size() > 1
            ? tr("An unsaved game is kept ({}). Type {} to carry on with it, or :unsaved for the others.",
                 offered->summary, command)
            : tr("An unsaved game is kept ({}). Type {} to carry on with it.", offered->summary, command),
        std::min(terminal_width(), widest_text)));
  }

  // After each change, so that not even a crash or a closed terminal loses the game.
  void keep() {
    try {
      session_.keeper.keep(session_);
      has_warned_ = false;
    } catch (const game::Error& error) {
      if (!std::exchange(has_warned_, true))
        say(tr("No copy of this game can be kept, so :save it: {}", error.what()), "31");
    }
    kept_at_ = std::chrono::steady_clock::now();
  }

  // Ctrl-D twice leaves, since a terminal that has closed gives nothing else.
  bool confirm(const std::string& question) {
    say(question);
    const std::optional<std::string> answer = editor_.read(tr("[y/N] "));
    const std::string word = game::lower_case(game::plain(answer.value_or(is_input_over_ ? "y" : "n")));
    return word == "y" || word == "yes" || word == tr_as("an answer", "yes");
  }

  Reply answer_line() {
    Reply reply;
    std::optional<std::string> line;
    const bool succeeded = guarded([&] {
      const game::Match& match = session_.match();
      const std::string who =
          match.over() ? "" : game::player_called(session_.description(), match.decider());
      line = editor_.read(game::printable(who) + "> ");
      session_.interrupted = false;
      is_input_over_ = !line;
      if (!line || !game::plain(*line).empty()) reply = session_.execute(line.value_or(":quit"));
    });
    if (!succeeded && line && session::names_a_file(*line)) has_failed_file_ = true;
    return reply;
  }

  // What follows a line: its answer, the moves that make themselves, and the board.
  void present(const Reply& reply) {
    const bool resumes = reply.redraw || !paused_;
    if (reply.redraw) hand_over();
    if (!reply.marks.empty()) draw(reply.marks);
    say(reply.text);
    const bool moved = resumes && let_others_move();
    if (!reply.redraw && !moved) return;
    draw({});
    const game::Match& match = session_.match();
    if (match.over()) {
      say(tr("Game over: {}.", session::result_text(match)), "1");
    } else if (session_.is_person(match.decider()) && session_.sight().has_moves()) {
      list_some_moves();
    }
  }

  Reply think() {
    const int decider = session_.match().decider();
    if (!colour_ || decider == abi::chance) return session_.play_for_decider();
    const std::string name = game::printable(game::player_called(session_.description(), decider));
    fmt::print("{}", styled("2", tr("{} is thinking; Ctrl-C stops it", name)));
    std::fflush(stdout);
    fmt::print("\r\033[K");  // stays in the buffer until there is something to say
    return session_.play_for_decider();
  }

  // True if anyone moved.
  bool let_others_move() {
    int moves = 0;
    paused_ = false;
    for (; session_.moves_by_itself() && !paused_; ++moves) {
      const std::size_t before = session_.match().past().size();
      paused_ = !guarded([&] { say(think().text); });
      const bool stopped = session_.interrupted || moves + 1 == most_moves_unattended;
      if (stopped && session_.moves_by_itself()) say(tr("Stopped. Type :go to carry on."));
      paused_ = paused_ || stopped;
      if (session_.match().past().size() == before) break;
      if (std::chrono::steady_clock::now() - kept_at_ > std::chrono::seconds(1)) keep();
    }
    if (moves > 0) keep();
    if (moves > 0) hand_over();
    return moves > 0;
  }

  // Between people who share a screen, each must see only their own view.
  void hand_over() {
    const game::Viewer viewer = session_.viewer();
    const game::Viewer previous = std::exchange(last_viewer_, viewer);
    const bool changes = previous && previous != viewer && session_.match().keeps_secrets_from(viewer);
    if (!changes || !editor_.is_interactive() || viewer != session_.match().decider()) return;
    std::fputs("\033[H\033[2J\033[3J", stdout);
    editor_.forget_history();
    editor_.read(tr("Pass the keyboard to {}, then press Enter. ",
                    game::printable(game::player_called(session_.description(), *viewer))));
  }

  void draw(const std::vector<int>& marks) const {
    std::vector<std::string> seats;
    for (int player = 0; player < std::ssize(session_.description().players); ++player) {
      seats.push_back(session_.is_person(player) ? "" : search::strength_called(session_.seat(player)));
    }
    fmt::print("\n{}\n", screen(session_.sight(), {terminal_width(), colour_}, marks, seats));
  }

  void list_some_moves() const {
    const std::span<const game::Move> moves = session_.sight().moves();
    std::string some;
    for (const game::Move& move : moves) {
      if (std::ssize(some) <= 4 * session_.width)
        some += (some.empty() ? "" : " ") + session_.match().text(move);
    }
    const std::string text = tr_n("{} move: {}", "{} moves: {}", moves.size(), moves.size(), some);
    say(draw::shortened(text, session_.width - 1), "2");
  }

  Session& session_;
  bool colour_;
  LineEditor editor_;
  game::Viewer last_viewer_;
  bool paused_ = false;  // the computer was stopped, and waits until the game changes
  bool is_input_over_ = false;
  bool has_failed_file_ = false;
  bool has_warned_ = false;  // that no copy can be kept
  std::chrono::steady_clock::time_point kept_at_;
};

}  // namespace

bool play_in_terminal(Session& session, bool colour) { return Terminal(session, colour).run(); }

}  // namespace gamec::terminal
