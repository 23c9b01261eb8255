// Games, and the states that start from them.
#include "api/learning.h"
#include "game/chance.h"
#include "game/position.h"
#include "game/text.h"
#include "json/play.h"
#include "native/binding.h"

namespace gamec::python {
namespace {

std::shared_ptr<Loaded> load(std::string game, game::Options options, driver::Texts texts) {
  const driver::Request request{
      .game = std::move(game), .options = std::move(options), .texts = std::move(texts)};
  return long_call([&](const Stop&) { return std::make_shared<Loaded>(request); });
}

State start(const std::shared_ptr<Loaded>& loaded, const std::optional<std::string>& position) {
  loaded->warm_up();
  const abi::Description& description = loaded->description();
  if (!position) return {loaded, {description, loaded->engine()}};
  return {loaded,
          {description, loaded->engine(), game::read_position(description, loaded->engine(), *position)}};
}

State replayed(const std::shared_ptr<Loaded>& loaded, const game::Record& record) {
  loaded->warm_up();
  return {loaded, game::replay_all(loaded->description(), loaded->engine(), record, "the saved game")};
}

State read_saved(const std::shared_ptr<Loaded>& loaded, const std::string& text) {
  const game::Record record = game::read_record(text, "the saved game");
  const abi::Description& description = loaded->description();
  if (record.game != game::plain(description.about.id))
    throw game::Error("the saved game is of " + game::quote(record.game) + ", not " +
                      game::quote(description.about.id));
  for (const auto& [name, value] : record.options) {
    if (description.options[game::index_named(description.options, name, "option")].value != value)
      throw game::Error("the saved game was played with " + game::quote(name + "=" + value) +
                        "; load the game with that option");
  }
  return replayed(loaded, record);
}

State restore(const std::shared_ptr<Loaded>& loaded, std::optional<std::string> position,
              const std::vector<std::string>& moves, std::string resigner) {
  game::Record record{.position = std::move(position), .resigner = std::move(resigner)};
  for (const std::string& move : moves) record.moves.push_back({move});
  return replayed(loaded, record);
}

auto planes(const Numbered& numbered) {
  std::vector<std::tuple<std::string, std::int64_t, std::int64_t>> all;
  for (const auto& [name, minimum, maximum] : numbered.built.planes.all())
    all.emplace_back(name, minimum, maximum);
  return all;
}

}  // namespace

void bind_game(nb::module_& module) {
  nb::class_<Loaded>(module, "Loaded")
      .def_static("load", load)
      .def("about", [](const Loaded& loaded) { return json::of(loaded.description()); })
      .def("warnings", [](const Loaded& loaded) { return loaded.warnings().json; })
      .def("own_texts", [](const Loaded& loaded) { return loaded.program().own_texts(); })
      .def("has_chance", [](const Loaded& loaded) { return game::has_chance(loaded.description()); })
      .def("has_secrets", [](const Loaded& loaded) { return loaded.description().has_secrets; })
      .def("refuse_telling_moves",
           [](Loaded& loaded) { run_long([&](const Stop&) { loaded.refuse_telling_moves(); }); })
      .def("start", start, nb::arg().none())
      .def("read_saved", read_saved)
      .def("restore", restore, nb::arg().none(), nb::arg(), nb::arg());

  nb::class_<Numbered>(module, "Numbered")
      .def(nb::init<std::shared_ptr<Loaded>, const std::string&>())
      .def("action_count",
           [](const Numbered& numbered) { return api::numbered_actions(numbered.built).count(); })
      .def("in_parts", [](const Numbered& numbered) { return numbered.built.actions.in_parts(); })
      .def("action_text", [](const Numbered& numbered,
                             std::int32_t action) { return api::action_text(numbered.built, action); })
      .def("planes", planes)
      .def("shape", [](const Numbered& numbered) {
        const mygame_info& info = numbered.built.info();
        return std::tuple(info.plane_count, info.row_count, info.column_count);
      });
}

}  // namespace gamec::python
