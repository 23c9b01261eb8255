// From the set IR to machine code. No LLVM type goes past this header.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ir/graph.h"

namespace gamec::codegen {

// As the name of a CPU: WebAssembly with 128-bit vectors, whose objects export their entries.
inline constexpr const char* web_cpu = "wasm32";

// Each is also the name of its plainest CPU, whose code runs on all the others.
inline constexpr const char* x86_family = "x86-64";
inline constexpr const char* arm_family = "aarch64";
std::string host_family();

struct Target {
  std::string cpu;
  std::string features;           // in LLVM's spelling
  bool has_fast_extract = false;  // `pext` and `pdep`
  bool has_vector_count = false;
  bool has_bit_matrices = false;  // GFNI, and the counting of bytes, in vectors of eight words
  int vector_words = 2;
  bool runs_here = true;
  std::vector<std::string> needs;  // the features that its code may use, beyond those of all its family
  bool is_web = false;
  std::string family = host_family();

  // "native", web_cpu, a family, or a CPU of one that LLVM knows. Throws std::invalid_argument for any other.
  static Target named(const std::string& cpu);

  // The features that change the code: "AVX2, BMI2".
  [[nodiscard]] std::string summary() const;
};

// A function to be made. Its entry must have no ray and no fill left.
struct Unit {
  std::string name;
  const ir::Graph* graph = nullptr;
  ir::Entry entry;
  int lanes = 1;
  bool quick = false;  // the code is made several times sooner, and runs at about half the speed
  bool keeps_origins = false;
};

enum class Format : std::uint8_t { llvm, assembly, object };

struct Compiled {
  // In bytes. A unit's parts are the functions that it calls, some of which call themselves.
  struct Frames {
    std::size_t entry = 0;
    std::size_t parts = 0;
  };

  std::string code;
  std::map<std::string, Frames> frames;  // by the name of the unit
  // If the first unit keeps them: from each offset from its entry, the origin of the code, and none at its
  // end.
  std::map<std::int64_t, std::optional<int>> origins;
};

Compiled compile(const std::vector<Unit>& units, const Target& target, Format format);

std::string llvm_version();

}  // namespace gamec::codegen
