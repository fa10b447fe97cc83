#include "features/search/search.hpp"

#include <bit>

#include "array/kernel_launch.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/search/kernels/binary_search.hpp"

namespace ottava {

Type compared_type(Type a, Type b) {
  if (a == b && is_integer(a)) return a;
  return inexact_type(is_single(a) || is_single(b), false);
}

template <class Count>
Array count_before(const Array& table, const Array& values, bool counts_equal, bool closed) {
  const int64 length = table.count();
  const Type type = compared_type(table.type(), values.type());
  const auto compared = [&](const Array& a) {
    return cast(is_complex(a.type()) ? real(a) : a, type);
  };
  const double work = 4.0 * static_cast<double>(std::bit_width<uint64>(length));
  std::vector<Array> results;
  visit_type(type, [&]<class T>(T) {
    if constexpr (Floating<T> || Integer<T>) {
      using Kernel = BinarySearch<T, Count>;
      results = launch<Kernel>(
          common_device(table, values), divide_up<int64>(values.count(), Kernel::values_per_thread),
          work * Kernel::values_per_thread, compared(table), compared(values),
          Result{type_of<Count>(), values.shape()}, length, values.count(), counts_equal, closed);
    }
  });
  return results[0];
}

template Array count_before<double>(const Array&, const Array&, bool, bool);
template Array count_before<uint16>(const Array&, const Array&, bool, bool);

}  // namespace ottava
