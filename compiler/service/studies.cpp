#include "service/studies.h"

#include "storage/cache.h"
#include "workbench/inspection.h"

namespace gamec::service {

std::unique_ptr<search::Studies> studies_of(driver::Program& program, backend::Execution execution) {
  execution.quick = false;
  std::string rules = workbench::flattened(program.symbols()) + (execution.interpret ? "interpreted" : "");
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
