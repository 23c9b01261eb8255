// Whether this machine can run the code that `gamec build` links to this runtime.
#include <string_view>
#include <utility>

#include "api/mygame.h"

#ifdef __aarch64__
#include <sys/auxv.h>
#endif

extern "C" const char gamec_built_cpu_features[];  // each between spaces

const char* mygame_missing_cpu_feature() {
#ifdef __x86_64__
  __builtin_cpu_init();
#define FEATURE(name) {" " name " ", __builtin_cpu_supports(name) ? nullptr : (name)}
  const std::pair<std::string_view, const char*> features[] = {
      FEATURE("sse3"),         FEATURE("ssse3"),      FEATURE("sse4.1"),      FEATURE("sse4.2"),
      FEATURE("sse4a"),        FEATURE("popcnt"),     FEATURE("lzcnt"),       FEATURE("movbe"),
      FEATURE("bmi"),          FEATURE("bmi2"),       FEATURE("tbm"),         FEATURE("xop"),
      FEATURE("avx"),          FEATURE("avx2"),       FEATURE("avxvnni"),     FEATURE("gfni"),
      FEATURE("avx512f"),      FEATURE("avx512vl"),   FEATURE("avx512bw"),    FEATURE("avx512dq"),
      FEATURE("avx512cd"),     FEATURE("avx512vbmi"), FEATURE("avx512vbmi2"), FEATURE("avx512vnni"),
      FEATURE("avx512bitalg"), FEATURE("avx512ifma"), FEATURE("avx512fp16"),  FEATURE("avx512vpopcntdq")};
#undef FEATURE
#else
  // The bits are those of Linux's asm/hwcap.h, whose older copies lack some.
#define FEATURE(name, word, bit) {" " name " ", (getauxval(word) >> (bit) & 1) != 0 ? nullptr : (name)}
  const std::pair<std::string_view, const char*> features[] = {
      FEATURE("sve", AT_HWCAP, 22),  FEATURE("sve2", AT_HWCAP2, 1),  FEATURE("dotprod", AT_HWCAP, 20),
      FEATURE("sha3", AT_HWCAP, 17), FEATURE("i8mm", AT_HWCAP2, 13), FEATURE("cssc", AT_HWCAP2, 34),
      FEATURE("mops", AT_HWCAP2, 43)};
#undef FEATURE
#endif
  for (const auto& [word, missing] : features) {
    if (missing != nullptr && std::string_view(gamec_built_cpu_features).find(word) != std::string_view::npos)
      return missing;
  }
  return nullptr;
}
