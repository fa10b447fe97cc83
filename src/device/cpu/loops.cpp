#include "device/cpu/loops.hpp"

#include "device/cpu/vectorised.hpp"
#include "expr/operation_list.hpp"

namespace ottava::cpu {
namespace {

// GCC vectorises bytes, but not bools.
template <class T>
using Lane = std::conditional_t<same<T, bool>, uint8, T>;

template <class Definition, class... T>
struct LoopOf {
  using Result = Lane<decltype(Definition::of(T{}...))>;

  template <class Action>
  static void with_sources(Sources sources, Action action) {
    [&]<std::size_t... k>(std::index_sequence<k...>) {
      action(static_cast<const Lane<T>*>(sources[k])...);
    }
    (std::index_sequence_for<T...>{});
  }

  static void compute(Sources sources, void* result, int64 count) {
    with_sources(sources, [=](const Lane<T>*... x) {
#pragma GCC ivdep
      for (int64 i = 0; i < count; ++i)
        static_cast<Result*>(result)[i] = Definition::of(static_cast<T>(x[i])...);
    });
  }

  static void check(Sources sources, int64 count, Operation operation, FaultRecord* fault) {
    with_sources(sources, [=](const Lane<T>*... x) {
      int failures = 0;
      for (int64 i = 0; i < count; ++i) failures += static_cast<int>(Definition::fails(x[i]...));
      for (int64 i = 0; failures > 0 && fault->code == 0; ++i) {
        if (Definition::fails(x[i]...)) fault->note(operation, x[i]...);
      }
    });
  }
};

template <class R, class... T>
Loops loops_of(const R& row) {
  using Own = LoopOf<typename R::Operation, T...>;
  // There is nothing to vectorise in calls to a library, or in 128-bit arithmetic.
  constexpr bool compares_positions = (same<T, int64> && ...) && same<typename Own::Result, uint8>;
  constexpr bool scalar = R::cost == Cost::library ||
                          (sizeof...(T) == 2 && (WideInteger<T> || ...) && !compares_positions);
  Loops loops{.shortcut = shortcut_for(row.name, {type_of<T>()...})};
  if constexpr (scalar) {
    const Loop library = (Floating<T> && ...) || (sizeof...(T) == 1 && (ComplexFloating<T> && ...))
                             ? vector_library_loop(row.name, (type_of<T>(), ...))
                             : nullptr;
    loops.compute = library != nullptr ? library : Own::compute;
  } else {
    loops.compute = vectorised<Own::compute, Sources, void*, int64>();
  }
  if constexpr (requires(T... x) { R::Operation::fails(x...); }) {
    loops.check = vectorised<Own::check, Sources, int64, Operation, FaultRecord*>();
  }
  return loops;
}

}  // namespace

const Loops& loops_for(const Signature& signature) {
  static const auto table = [] {
    std::vector<Loops> all;
    for_each_signature([&]<class R, class... T>(Operation, const R& row, Operands<T...>) {
      all.push_back(loops_of<R, T...>(row));
    });
    return all;
  }();
  return table[signature.index];
}

}  // namespace ottava::cpu
