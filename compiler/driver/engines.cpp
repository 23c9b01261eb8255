// The ways of running a program.
#include <stdexcept>

#include "driver/parts.h"
#include "interpret/interpreter.h"

namespace gamec::driver {

class Engines {
 public:
  gamec_engine interpreter;
};

const gamec_engine& Program::engine(const Execution& /*execution*/) {
  if (parts_->engines == nullptr)
    parts_->engines = std::make_shared<Engines>(Engines{interpret::engine(parts_->game())});
  return parts_->engines->interpreter;
}

double Program::compile_milliseconds() const { return 0; }

std::string Program::emit(Output /*output*/, const Execution& /*execution*/,
                          const std::string& /*prefix*/) const {
  throw std::invalid_argument("there is no code generator yet");
}

std::string backend_version() { return "the interpreter"; }

}  // namespace gamec::driver
