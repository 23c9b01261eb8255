// The C++ ABI's exceptions for WebAssembly, which Debian's libc++abi for wasm32 is built without. There is
// one thread, and no std::exception_ptr.
#include <cstdint>
#include <cstdlib>
#include <new>
#include <typeinfo>

namespace {

// The virtual functions of every type_info in libc++abi.
struct CatchableType : std::type_info {
  virtual void unused_first() const;
  virtual void unused_second() const;
  virtual bool can_catch(const CatchableType* thrown, void*& object) const = 0;
};

// It lies just before the object that is thrown.
struct alignas(std::max_align_t) Flight {
  const CatchableType* type = nullptr;
  void* (*destroy)(void*) = nullptr;
  void* as_caught = nullptr;  // the object, as the base that its handler names
  Flight* outer = nullptr;    // the one that was being handled when this was caught
  int handlers = 0;
  bool is_rethrown = false;
};

Flight* innermost = nullptr;

Flight& flight_of(void* object) { return static_cast<Flight*>(object)[-1]; }

// Reads the table that the compiler leaves for each function with a handler.
struct HandlerTable {
  const std::uint8_t* at;

  std::int32_t number(bool is_signed = false) {
    std::uint32_t value = 0;
    int shift = 0;
    std::uint8_t byte = 0x80;
    for (; (byte & 0x80) != 0; shift += 7) {
      byte = *at++;
      value |= (byte & 0x7fU) << shift;
    }
    if (is_signed && (byte & 0x40) != 0 && shift < 32) value |= ~0U << shift;
    return static_cast<std::int32_t>(value);
  }

  // The end of a part that starts with its size.
  const std::uint8_t* end_of_part() {
    const std::int32_t size = number();
    return at + size;
  }
};

// The number of the first handler at a landing pad that takes the object, or 0.
std::int32_t handler_for(void* object, HandlerTable table, std::uintptr_t pad) {
  constexpr std::uint8_t omitted = 0xff;
  ++table.at;  // where landing pads start, which WebAssembly never says
  const std::uint8_t* types = *table.at++ == omitted ? nullptr : table.end_of_part();
  ++table.at;  // how the pads are encoded
  const std::uint8_t* actions = table.end_of_part();
  std::int32_t action = 0;
  for (std::uintptr_t each = 0; each <= pad; ++each) {
    table.number();
    action = table.number();
  }
  if (action == 0) return 0;
  for (table.at = actions + action - 1;;) {
    if (const std::int32_t handler = table.number(true); handler > 0) {
      const CatchableType* wanted = reinterpret_cast<const CatchableType* const*>(types)[-handler];
      void* as_caught = object;
      if (wanted == nullptr || wanted->can_catch(flight_of(object).type, as_caught)) {
        flight_of(object).as_caught = as_caught;
        return handler;
      }
    }
    const std::int32_t onward = HandlerTable{table}.number(true);
    if (onward == 0) return 0;
    table.at += onward;
  }
}

}  // namespace

extern "C" {

// A landing pad fills in the first two, and reads the third.
struct LandingPad {
  std::uintptr_t index;
  const std::uint8_t* table;
  std::uintptr_t handler;
} __wasm_lpad_context;

int _Unwind_CallPersonality(void* object) noexcept {
  __wasm_lpad_context.handler = handler_for(object, {__wasm_lpad_context.table}, __wasm_lpad_context.index);
  return 0;
}

void* __cxa_allocate_exception(std::size_t size) noexcept {
  void* memory = std::malloc(sizeof(Flight) + size);
  if (memory == nullptr) std::abort();
  return new (memory) Flight + 1;
}

void __cxa_free_exception(void* object) noexcept { std::free(&flight_of(object)); }

[[noreturn]] void __cxa_throw(void* object, std::type_info* type, void* (*destroy)(void*)) {
  flight_of(object) = {static_cast<const CatchableType*>(type), destroy, object};
  __builtin_wasm_throw(0, object);
}

[[noreturn]] void __cxa_rethrow() {
  innermost->is_rethrown = true;
  __builtin_wasm_throw(0, innermost + 1);
}

void* __cxa_get_exception_ptr(void* object) noexcept { return flight_of(object).as_caught; }

void* __cxa_begin_catch(void* object) noexcept {
  Flight& flight = flight_of(object);
  flight.is_rethrown = false;
  if (flight.handlers++ == 0) {
    flight.outer = innermost;
    innermost = &flight;
  }
  return flight.as_caught;
}

void __cxa_end_catch() {
  Flight& flight = *innermost;
  if (--flight.handlers > 0) return;
  innermost = flight.outer;
  if (flight.is_rethrown) return;
  if (flight.destroy != nullptr) flight.destroy(&flight + 1);
  std::free(&flight);
}
}
