#include "service/studies.h"

#include "storage/cache.h"

namespace gamec::service {

std::unique_ptr<search::Studies> studies_of(driver::Program& program, backend::Execution execution) {
  execution.quick = false;
  // The source as written, so that readers of every language share a study.
  std::string rules = execution.interpret ? "interpreted" : "";
  for (const resolve::Symbol* symbol : program.symbols().order) {
    for (; symbol != nullptr; symbol = symbol->inherited) rules += symbol->written.span.text() + "\n";
  }
  for (const std::string& name : program.symbols().dropped) rules += " -" + name;
  for (const abi::Option& option : program.description().options)
    rules += " " + option.name + "=" + option.value;
  const std::string prefix = std::to_string(std::hash<std::string>()(rules)) + "-";
  return std::make_unique<search::Studies>(
      program.description(), program.engine(execution),
      search::Shelf{
          .read = [prefix](const std::string& name) { return storage::read_cached(prefix + name); },
          .write = [prefix](const std::string& name,
                            const std::string& text) { return storage::write_cached(prefix + name, text); }});
}

}  // namespace gamec::service
