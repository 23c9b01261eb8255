#include "records/tags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "game/error.h"
#include "game/text.h"

namespace gamec::records {
namespace {

// PDN adds the board's size after a comma.
bool is_one_of(const std::string& value, const std::vector<std::string>& texts) {
  return std::ranges::count(texts, game::lower_case(game::split(value, ',')[0]), game::lower_case) > 0;
}

bool names_game(const abi::Description& description, const std::string& name) {
  return is_one_of(name, {description.about.id}) || is_one_of(name, description.about.names);
}

std::string number_of(const abi::Tag& tag, std::string written) {
  std::ranges::replace(written, ',', '.');
  if (const std::vector<std::string> sides = game::split(written, ':');
      sides.size() == 2 && sides[0] == sides[1])
    written = sides[0];
  char* end = nullptr;
  double number = std::strtod(written.c_str(), &end);
  // Chinese servers give komi in hundredths, and in stones, which are worth two points each.
  if (tag.name == "KM" && std::abs(number) >= 100 && std::fmod(number, 25) == 0 &&
      written.find('.') == std::string::npos)
    number /= 100;
  if (tag.name == "KM" && std::abs(std::fmod(number, 0.5)) == 0.25) number *= 2;
  number *= tag.divisor;
  if (*end != '\0' || number != std::round(number) || std::abs(number) > 1e9)
    throw game::Error(tr("its {} is {}, which the option `{}` cannot stand for", tag.name,
                         game::quote(written), tag.option));
  return std::to_string(std::llround(number));
}

const abi::Option& option_named(const abi::Description& description, const std::string& name) {
  return *std::ranges::find(description.options, name, &abi::Option::name);
}

}  // namespace

const abi::RecordNotation* notation_for(const abi::Description& description, Format format) {
  const std::vector<abi::RecordNotation>& all = description.notations.records;
  const auto found = std::ranges::find(all, format, &abi::RecordNotation::format);
  if (found != all.end()) return &*found;
  return format == Format::pgn ? notation_for(description, Format::pdn) : nullptr;
}

std::optional<std::string> id_in(const Game& game) {
  const std::optional<std::string> rules = game.tag(rules_tag);
  return rules ? std::optional(game::split(*rules, ';')[0]) : std::nullopt;
}

std::optional<int> claim(const abi::Description& description, const Game& game) {
  const abi::RecordNotation* notation = notation_for(description, game.format);
  if (notation == nullptr) return std::nullopt;
  if (const std::optional<std::string> id = id_in(game))
    return id == description.about.id ? std::optional(2) : std::nullopt;
  const std::optional<std::string> variant = game.tag("Variant");
  if (variant && names_game(description, *variant)) return 2;
  if (variant && std::ranges::count(notation->tags, "Variant", &abi::Tag::name) == 0) return std::nullopt;
  int best = 0;
  for (const abi::Tag& tag : notation->tags) {
    if (!tag.option.empty()) continue;
    const std::optional<std::string> value = game.tag(tag.name);
    if (is_one_of(value.value_or(""), tag.texts)) {
      best = std::max(best, value ? 2 : 1);
    } else if (value) {
      return std::nullopt;
    }
  }
  return best;
}

game::Options options_of(const abi::Description& description, const Game& game) {
  game::Options options;
  for (const abi::Tag& tag : notation_for(description, game.format)->tags) {
    const std::optional<std::string> value = game.tag(tag.name);
    if (tag.option.empty() || !value || (!tag.texts.empty() && !is_one_of(*value, tag.texts))) continue;
    options =
        game::overridden(options, {{tag.option, tag.texts.empty() ? number_of(tag, *value) : tag.value}});
  }
  if (id_in(game) != description.about.id) return options;
  const std::vector<std::string> settings = game::split(*game.tag(rules_tag), ';');
  for (const std::string& setting : std::span(settings).subspan(1)) {
    const std::vector<std::string> sides = game::split(setting, '=');
    if (sides.size() != 2)
      throw game::Error(tr("its {} has {} where `NAME=VALUE` belongs", rules_tag, game::quote(setting)));
    options = game::overridden(options, {{sides[0], sides[1]}});
  }
  return options;
}

game::Options waivers_of(const abi::Description& description) {
  game::Options options;
  for (const abi::Option& option : description.options) {
    if (option.name == "move_limit" && option.value != "0") options.emplace_back(option.name, "0");
    if (option.value == "true" && std::ranges::count(description.notations.waived, option.name) > 0)
      options.emplace_back(option.name, "false");
  }
  return options;
}

void add_rules_tags(const abi::Description& description, const abi::RecordNotation& notation, Game& game) {
  for (const abi::Tag& tag : notation.tags) {
    if (tag.option.empty()) {
      if (!tag.texts[0].empty()) game.set_tag(tag.name, tag.texts[0]);
      continue;
    }
    const std::string& value = option_named(description, tag.option).value;
    if (!tag.texts.empty() && value != tag.value) continue;
    game.set_tag(tag.name,
                 tag.texts.empty() ? fmt::format("{}", std::stod(value) / tag.divisor) : tag.texts[0]);
  }
  if (notation.is_inherited && notation.format == Format::pgn) game.set_tag("Variant", description.about.id);
  // Whatever those tags would not bring back.
  const game::Options read = options_of(description, game);
  std::vector<std::string> rules{description.about.id};
  for (const abi::Option& option : description.options) {
    const auto given = std::ranges::find(read, option.name, &game::Options::value_type::first);
    if (option.value != (given != read.end() ? given->second : option.default_value))
      rules.push_back(option.name + "=" + option.value);
  }
  if (notation.is_inherited || rules.size() > 1) game.set_tag(rules_tag, game::join(rules, "; "));
}

int score_divisor(const abi::Description& description) {
  const abi::RecordNotation* notation = notation_for(description, Format::sgf);
  if (notation == nullptr) return 1;
  const auto komi = std::ranges::find(notation->tags, "KM", &abi::Tag::name);
  return komi == notation->tags.end() ? 1 : komi->divisor;
}

}  // namespace gamec::records
