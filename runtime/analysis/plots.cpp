#include "analysis/plots.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "draw/svg_board.h"
#include "draw/symbols.h"
#include "draw/typeset.h"

namespace gamec::analysis {
namespace {

constexpr double width = 320;
constexpr double height = 170;
constexpr std::uint64_t most_bars = 40;

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y + 4, anchor,
                     draw::escaped(text));
}

std::string stroke(std::string_view kind, double x1, double y1, double x2, double y2) {
  return fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", kind, x1, y1, x2, y2);
}

std::string bar(double x, double y, double across, double down, std::string_view attributes,
                std::string_view tip) {
  return fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}><title>{}</title></rect>)", x, y,
      across, down, attributes, draw::escaped(tip));
}

std::string plot(const std::string& body) {
  return fmt::format(R"(<svg class="plot" viewBox="0 0 {} {}" role="img">{}</svg>)", width, height, body);
}

// From 0 to a round number, in steps of 1, 2 or 5 times a power of ten.
struct Axis {
  double step = 1;
  int steps = 1;

  explicit Axis(double most) {
    for (int turn = 0; most > 5 * step; ++turn) step *= turn % 3 == 1 ? 2.5 : 2;
    steps = std::max(1, static_cast<int>(std::ceil(most / step)));
  }
  [[nodiscard]] double fraction(double value) const { return value / (step * steps); }
};

struct Axes {
  static constexpr double left = 42;
  static constexpr double right = width - 16;
  static constexpr double top = 10;
  static constexpr double bottom = height - 34;
  Axis across;
  Axis up;

  [[nodiscard]] double x(double value) const { return left + ((right - left) * across.fraction(value)); }
  [[nodiscard]] double y(double value) const { return bottom - ((bottom - top) * up.fraction(value)); }

  [[nodiscard]] std::string drawn(std::string_view across_name, std::string_view up_unit) const {
    std::string result = label((left + right) / 2, height - 7, "middle", across_name);
    for (int tick = 0; tick <= up.steps; ++tick) {
      const double value = tick * up.step;
      result += stroke("grid", left, y(value), right, y(value)) +
                label(left - 5, y(value), "end", fmt::format("{:.0f}{}", value, up_unit));
    }
    for (int tick = 0; tick <= across.steps; ++tick) {
      const double value = tick * across.step;
      result += stroke("grid", x(value), bottom, x(value), bottom + 4) +
                label(x(value), bottom + 12, "middle", fmt::format("{:.0f}", value));
    }
    return result;
  }
};

}  // namespace

std::string results_plot(const abi::Description& description, const Survey& survey) {
  struct Result {
    std::string name;
    std::uint64_t count;
    std::string_view colour;
  };
  const std::vector<draw::Colour> colours = draw::owner_colours(description);
  std::vector<Result> results;
  for (std::size_t player = 0; player < survey.wins.size(); ++player) {
    results.push_back({game::player_called(description, player), survey.wins[player], colours[player].css});
  }
  if (description.one_side) results.push_back({tr_as("a result", "loss"), survey.losses, "#6b7280"});
  results.push_back({tr_as("a result", "draw"), survey.draws, "#a9b4bf"});
  if (survey.limit_draws > 0)
    results.push_back({tr_as("a result", "move_limit"), survey.limit_draws, "#d8c9a3"});
  if (survey.unfinished > 0)
    results.push_back({tr_as("a result", "unfinished"), survey.unfinished, "#d8c9a3"});

  constexpr double left = 76;
  constexpr double span = width - left - 48;
  const double pitch = std::min(40.0, (height - 24) / static_cast<double>(results.size()));
  const double bottom = pitch * static_cast<double>(results.size());
  std::string body;
  for (const int tick : {0, 25, 50, 75, 100}) {
    const double x = left + (span * tick / 100);
    body += stroke("grid", x, 0, x, bottom + 4) + label(x, bottom + 12, "middle", fmt::format("{}%", tick));
  }
  double y = pitch / 2;
  for (const Result& result : results) {
    const Share share = survey.share(result.count);
    const double below = y + (0.34 * pitch);
    body += label(left - 6, y, "end", draw::shortened(result.name, 11)) +
            bar(left, y - (0.24 * pitch), span * share.rate, 0.48 * pitch,
                fmt::format(R"(class="result" fill="{}")", result.colour),
                result.name + ": " + share_text(share)) +
            stroke("interval", left + (span * share.low), below, left + (span * share.high), below) +
            label(width - 2, y, "end", percent(share.rate));
    y += pitch;
  }
  return plot(body);
}

std::string lengths_plot(const Survey& survey, std::uint64_t longest) {
  // An even span, since many games can end only on one player's move.
  const std::uint64_t span = longest < most_bars ? 1 : 2 * ((longest / (2 * most_bars)) + 1);
  std::vector<double> shares((longest + span - 1) / span);
  for (const auto& [length, games] : survey.lengths)
    shares[(length - 1) / span] += 100 * survey.per_game(games);

  const Axes axes{Axis(static_cast<double>(shares.size() * span)), Axis(std::ranges::max(shares))};
  std::string body = axes.drawn(tr("moves in the game"), "%");
  const double across = axes.x(static_cast<double>(span)) - axes.x(0);
  for (std::uint64_t index = 0; index < shares.size(); ++index) {
    if (shares[index] == 0) continue;
    const std::uint64_t first = (index * span) + 1;
    const std::string range =
        span == 1 ? std::to_string(first) : tr_as("a range", "{} to {}", first, first + span - 1);
    body += bar(axes.x(static_cast<double>(first) - 0.5) + (0.05 * across), axes.y(shares[index]),
                0.9 * across, Axes::bottom - axes.y(shares[index]), R"(class="bar")",
                tr("{} moves: {}%", range, fmt::format("{:.1f}", shares[index])));
  }
  return plot(body);
}

std::string choices_plot(const Survey& survey, std::uint64_t longest) {
  double most = 0;
  for (const Survey::Choices& choices : survey.choices_by_move) most = std::max(most, choices.mean());
  const Axes axes{Axis(static_cast<double>(longest)), Axis(most)};
  std::string points;
  for (std::size_t move = 0; move < survey.choices_by_move.size(); ++move) {
    const Survey::Choices& choices = survey.choices_by_move[move];
    if (choices.decisions == 0) continue;
    points += fmt::format("{:.1f},{:.1f} ", axes.x(static_cast<double>(move + 1)), axes.y(choices.mean()));
  }
  return plot(axes.drawn(tr("move number"), "") +
              fmt::format(R"(<polyline class="curve" points="{}"/>)", points));
}

std::string heat_map(const abi::Description& description, const Survey& survey) {
  std::uint64_t most = 1;
  for (const auto& [bit, moves] : survey.arrivals) most = std::max(most, moves);
  std::string spots;
  for (const auto& [bit, moves] : survey.arrivals) {
    const double heat = static_cast<double>(moves) / static_cast<double>(most);
    const draw::Point centre = draw::svg_point(description.board, draw::place_of(description.board, bit));
    const auto blend = [heat](int cold, int hot) { return std::lround(std::lerp(cold, hot, heat)); };
    const double rate = survey.per_game(moves);
    spots += fmt::format(
        R"svg(<g><title>{0}</title><circle cx="{2:.1f}" cy="{3:.1f}" r="{10}" fill="rgb({4},{5},{6})"/>)svg"
        R"(<text x="{2:.1f}" y="{7:.1f}" font-size="12" fill="{8}">{1:.{9}f}</text></g>)",
        draw::escaped(
            tr("{}: {} a game", game::find_cell(description.board, bit)->name, fmt::format("{:.3f}", rate))),
        rate, centre.x, centre.y, blend(255, 165), blend(250, 15), blend(240, 21), centre.y + 4,
        heat > 0.55 ? "#fff" : "#222", rate < 9.995 ? 2 : 0, description.board.has_edges ? 12 : 20);
  }
  std::string board =
      draw::document(draw::board_picture({description, game::State(description.schema.state_words)}));
  return board.insert(board.rfind("</svg>"), spots);
}

}  // namespace gamec::analysis
