// This file gives the composed functions their searches, for sets, histograms and interpolation. It
// also implements histc of a vector, whose other forms are in m/methods/histc.m.
#include <algorithm>
#include <bit>

#include "array/kernel_launch.hpp"
#include "core/error.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/order/order.hpp"
#include "features/search/kernels/hashed_set.hpp"
#include "features/search/search.hpp"
#include "features/shape/rearrange.hpp"
#include "functions/table.hpp"

namespace ottava {
namespace {

// The arguments are a sorted table and the values.
template <bool counts_equal>
Values count_in_table(const Arguments& in) {
  if (in.shape(0).count() == 0) in.reject(0, "a table with elements");
  return {count_before<double>(in.array(0), in.array(1), counts_equal, false)};
}

// The arguments are a real set, real values, and whether the last of equal members is wanted. The
// result is the place of each value in the set, or 0.
Values find_in_set(const Arguments& in) {
  const int64 count = in.shape(0).count();
  if (count == 0 || count > 1 << 30) in.reject(0, "a set of 1 to 2^30 members");
  const Type compared = compared_type(in.type(0), in.type(1));
  const Type type = is_integer(compared) && !is_wide_integer(compared) ? Type::f64 : compared;
  const Array members = cast(in.array(0), type);
  const Array values = cast(in.array(1), type);
  const auto mask = static_cast<uint32>(std::bit_ceil<uint64>(2 * count) - 1);
  const Array slots = filled(in.device(), Type::u32, {int64{mask} + 1, 1}, 0).copy();
  std::vector<Array> results;
  visit_type(type, [&]<class T>(T) {
    if constexpr (Floating<T> || WideInteger<T>) {
      launch<InsertMembers<T>>(in.device(), count, 60, members, mask, slots, count,
                               in.real(2) != 0);
      results = launch<FindMembers<T>>(in.device(), values.count(), 40, members, mask, slots,
                                       values, Result{Type::u32, values.shape()});
    }
  });
  return {cast(results[0], Type::f64)};
}

Values histc(const Arguments& in) {
  const Shape& shape = in.shape(0);
  const int64 count = in.shape(1).count();
  decline_unless(shape.is_vector() && shape.count() > 1 && !is_complex(in.type(0)) &&
                     in.type(0) != Type::logical && in.get<HostArray>(1) != nullptr &&
                     is_inexact(in.type(1)) && in.shape(1).is_vector() && count > 0 &&
                     count < 65535,
                 "it is not a real vector with a vector of edges from the host");
  const std::vector<double> edges = in.reals(1);
  decline_unless(!std::isnan(edges[0]) && std::ranges::adjacent_find(
                                              edges, std::not_fn(std::less_equal())) == edges.end(),
                 "the edges do not ascend");
  // The first bin is for what lies outside.
  const Array counts =
      slice(count_bins(count_before<uint16>(in.array(1), in.array(0), true, true), count + 1), 0, 1,
            count);
  return {shape[0] == 1 ? as_row(counts) : counts};
}

Rows search_rows() {
  return {step_row("count below", {2}, count_in_table<false>),
          step_row("count up to", {2}, count_in_table<true>),
          step_row("find in set", {3}, find_in_set),
          {.name = "histc",
           .inputs = {2},
           .heading = "Sums, extremes and statistics",
           .forms = "Ascending edges",
           .run = histc}};
}

const Feature search_feature("Sorting and searching", search_rows);

}  // namespace
}  // namespace ottava
