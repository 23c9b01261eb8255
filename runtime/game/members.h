// The members of a plain struct, without a list of them that could fall behind it.
#pragma once

#include <cstddef>
#include <type_traits>

namespace gamec::game {

struct AnyMember {
  template <typename Member>
  operator Member() const;
};

template <typename Whole, typename... Given>
constexpr std::size_t member_count() {
  if constexpr (requires { Whole{Given{}..., AnyMember{}}; }) {
    return member_count<Whole, Given..., AnyMember>();
  } else {
    return sizeof...(Given);
  }
}

// Calls `visit` with all the members at once.
template <typename Whole, typename Visit>
void with_members([[maybe_unused]] Whole& whole, [[maybe_unused]] Visit& visit) {
  constexpr std::size_t count = member_count<std::remove_const_t<Whole>>();
  static_assert(count <= 30);
#define GAMEC_MEMBERS(number, ...)   \
  if constexpr (count == (number)) { \
    auto& [__VA_ARGS__] = whole;     \
    visit(__VA_ARGS__);              \
  }
  // clang-format off
  GAMEC_MEMBERS(1, a)
  GAMEC_MEMBERS(2, a, b)
  GAMEC_MEMBERS(3, a, b, c)
  GAMEC_MEMBERS(4, a, b, c, d)
  GAMEC_MEMBERS(5, a, b, c, d, e)
  GAMEC_MEMBERS(6, a, b, c, d, e, f)
  GAMEC_MEMBERS(7, a, b, c, d, e, f, g)
  GAMEC_MEMBERS(8, a, b, c, d, e, f, g, h)
  GAMEC_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  GAMEC_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
  GAMEC_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
  GAMEC_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  GAMEC_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  GAMEC_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  GAMEC_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  GAMEC_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  GAMEC_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  GAMEC_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  GAMEC_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  GAMEC_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  GAMEC_MEMBERS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  GAMEC_MEMBERS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  GAMEC_MEMBERS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  GAMEC_MEMBERS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
  GAMEC_MEMBERS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
  GAMEC_MEMBERS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
  GAMEC_MEMBERS(27, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A)
  GAMEC_MEMBERS(28, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A, B)
  GAMEC_MEMBERS(29, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A, B, C)
  GAMEC_MEMBERS(30, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A, B, C, D)
  // clang-format on
#undef GAMEC_MEMBERS
}

}  // namespace gamec::game
