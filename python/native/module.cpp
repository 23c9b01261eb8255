#include "driver/library.h"
#include "native/binding.h"
#include "service/json.h"

namespace gamec::python {
namespace {

template <typename... Arguments>
void raise(const char* name, const Arguments&... arguments) {
  const nb::object type = nb::module_::import_("gamec.errors").attr(name);
  PyErr_SetObject(type.ptr(), type(arguments...).ptr());
}

void translate(const std::exception_ptr& exception, void* /*payload*/) {
  try {
    std::rethrow_exception(exception);
  } catch (const RulesError& error) {
    raise("RulesError", error.text, error.json);
  } catch (const IllegalMove& error) {
    raise("IllegalMove", error.what());
  } catch (const game::Fault& fault) {
    raise("Fault", fault.what());
  } catch (const game::Error& error) {
    raise("InputError", error.what());
  } catch (const std::invalid_argument& error) {
    raise("InputError", error.what());
  } catch (const api::Failure& failure) {
    if (failure.status == MYGAME_NO_MEMORY) throw std::bad_alloc();
    const bool is_illegal = failure.status == MYGAME_ILLEGAL_MOVE || failure.status == MYGAME_GAME_OVER;
    raise(is_illegal                       ? "IllegalMove"
          : failure.status <= MYGAME_FAULT ? "Fault"
                                           : "InputError",
          failure.detail.empty() ? api::status_text(failure.status) : failure.detail);
  }
}

}  // namespace
}  // namespace gamec::python

NB_MODULE(_native, module) {
  using namespace gamec;
  using namespace gamec::python;
  nb::set_leak_warnings(false);  // a notebook keeps its results to the end
  nb::register_exception_translator(translate);
  module.attr("version") = GAMEC_VERSION;
  module.def("set_library_root", [](const std::string& root) { driver::set_library_root(root); });
  module.def("library_games",
             [] { return long_call([](const Stop&) { return service::json_of(driver::library_games()); }); });
  module.def("check_strength", [](const std::string& typed) { search::read_strength(typed); });
  nb::class_<State> state(module, "State");
  bind_game(module);
  bind_state(state);
  bind_analysis(state);
  bind_batch(module);
}
