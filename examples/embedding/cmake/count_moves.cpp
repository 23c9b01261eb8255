// Counts the ways in which two games can last for all their nine moves.
#include <iostream>
#include <memory>

#include "noughts.h"
#include "small_hex.h"

int main() {
  const std::unique_ptr<noughts_state, decltype(&noughts_free)> noughts(noughts_new(), noughts_free);
  const std::unique_ptr<small_hex_state, decltype(&small_hex_free)> hex(small_hex_new(), small_hex_free);
  if (!noughts || !hex) return 1;
  std::cout << NOUGHTS_ID << ": " << noughts_perft(noughts.get(), NOUGHTS_CELLS) << '\n';
  std::cout << SMALL_HEX_ID << ": " << small_hex_perft(hex.get(), SMALL_HEX_CELLS) << '\n';
}
