// How a command describes itself. Only command_line.cpp sees the library that parses the arguments.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "i18n/tr.h"

namespace gamec::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_fault = 1;  // in the rules, a record or a test
inline constexpr int exit_usage = 2;

// Ends the program with its message and exit_usage. Any other exception gives exit_fault.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Ends the program quietly, once the reason has been printed.
struct Exit {
  int status;
};

struct Parameter {
  // "--seed N" or "-o,--output FILE" takes a value, "--json" is a flag, and "GAME" is positional.
  std::string spelling;
  std::string help;
  std::function<void(const std::string&)> read;  // called for each value; throws UsageError
  bool repeats = false;
  bool required = false;
  std::vector<std::string> choices;  // if there are only these values

  [[nodiscard]] std::string names() const;       // "-o,--output"
  [[nodiscard]] std::string value_name() const;  // "FILE"; empty for a flag or a positional
  [[nodiscard]] bool is_positional() const { return !spelling.starts_with('-'); }
};

// The targets of the parameters must live as long as `run`: let it hold them in a shared_ptr.
struct Command {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  std::function<int()> run;  // returns the exit status
};

Parameter required(Parameter parameter);
Parameter flag(std::string spelling, bool& target, std::string help);
Parameter text(std::string spelling, std::string& target, std::string help);
Parameter text(std::string spelling, std::optional<std::string>& target, std::string help);
Parameter texts(std::string spelling, std::vector<std::string>& target, std::string help);
Parameter choice(std::string spelling, std::string& target, std::vector<std::string> choices,
                 const std::string& help);
Parameter number(std::string spelling, int& target, int least, int most, std::string help);
Parameter number(std::string spelling, std::uint64_t& target, std::uint64_t least, std::uint64_t most,
                 std::string help);
Parameter seconds(std::string spelling, double& target, std::string help);

// Sets the target to a fresh random seed, which `--seed` then replaces.
Parameter seed_parameter(std::uint64_t& target);
Parameter threads_parameter(int& target);

}  // namespace gamec::cli
