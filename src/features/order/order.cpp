#include "features/order/order.hpp"

#include <bit>
#include <cmath>

#include "core/error.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/order/selection.hpp"
#include "features/order/sorter.hpp"
#include "features/reductions/statistics.hpp"
#include "features/shape/rearrange.hpp"

namespace ottava {
namespace {

struct Key {
  Array values;
  int bits;
};

Key key_of(const Array& a) {
  const Type type = sorting_type(a.type());
  return {apply<"SortKey">(cast(a, type)), static_cast<int>(8 * size_of(type))};
}

// This gives equal keys to -0 and 0, and to all NaNs, so that their order is kept.
Key stable_key_of(const Array& a) {
  return key_of(is_inexact(a.type()) ? replace_nan(a + number(a, 0), NAN) : a);
}

// This makes the column the most significant key, within the last one if there is room.
void add_column_key(std::vector<Key>& keys) {
  Key& last = keys.back();
  const Shape shape = last.values.shape();
  if (shape[1] == 1) return;
  const auto bits = static_cast<int>(std::bit_width<uint64>(shape[1] - 1));
  const Array columns = counting(last.values.device(), shape, 1);
  if (last.bits + bits > 63) return keys.push_back({columns, bits});
  last = {apply<"Offset">(cast(last.values, Type::i64), columns,
                          whole_number(columns, int64{1} << last.bits)),
          last.bits + bits};
}

Array from_key(const Array& key, Type type) {
  return cast(
      apply(operation_named(fmt::format("FromSortKey<{}>", source_name(sorting_type(type)))),
            {key}),
      type);
}

// This returns the sorted keys and, if there is one, the uint32 payload.
std::vector<Array> radix_sort(const Key& key, const std::optional<Array>& payload) {
  Device& device = key.values.device();
  std::vector<Array> given{key.values};
  if (payload) given.push_back(*payload);
  Array::evaluate_together(given);
  Views views;
  for (const Array& array : given) {
    views.push_back(array.dense());
    views.push_back(device.allocate(array.type(), array.shape()));
  }
  device.launch<Sorter>(views, [bits = key.bits](Sorter& sorter, const Views& arrays) {
    const auto side = [&](std::size_t k) {
      return Sorted{arrays[k], arrays.size() > 2 ? std::optional(arrays[k + 2]) : std::nullopt};
    };
    sorter.sort(side(0), side(1), bits);
  });
  std::vector<Array> results{Array(device, views[1], given)};
  if (payload) results.emplace_back(device, views[3], given);
  return results;
}

// This returns the sorted columns and, with `positions`, the linear position that each element came
// from.
std::vector<Array> sort_columns(const Array& a, bool positions) {
  std::vector<Key> keys{is_complex(a.type()) ? stable_key_of(apply<"Angle">(a))
                        : positions          ? stable_key_of(a)
                                             : key_of(a)};
  if (is_complex(a.type())) keys.push_back(stable_key_of(abs(a)));
  add_column_key(keys);
  if (!positions && keys.size() == 1)
    return {from_key(radix_sort(keys[0], std::nullopt)[0], a.type())};
  decline_unless(a.count() <= int64{1} << 32, "an index is kept for at most 2^32 elements");
  std::vector<Array> sorted = radix_sort(keys[0], cast(counting(a.device(), a.shape()), Type::u32));
  for (std::size_t k = 1; k < keys.size(); ++k) {
    const Array values = take(keys[k].values, cast(sorted[1], Type::i64));
    sorted = radix_sort({values, keys[k].bits}, sorted[1]);
  }
  const Array order = cast(sorted[1], Type::i64);
  if (keys.size() > 1) return {take(a, order), order};
  // Reading in a random order is slow, so only zeros and NaNs, whose keys hide their bits, are
  // read.
  const Array values = from_key(sorted[0], a.type());
  if (!is_inexact(a.type())) return {values, order};
  const Array plain = less(number(a, 0), abs(values));
  return {select(plain, values, take(a, select(plain, whole_number(a, 0), order))), order};
}

}  // namespace

Type sorting_type(Type type) {
  return type == Type::f32 || size_of(type) < 4 ? Type::f32 : size_of(type) == 4 ? Type::f64 : type;
}

Array take(const Array& a, const Array& positions) {
  const int64 offset = a.dense().offset;
  return a.fetch(apply<"Offset">(positions, whole_number(a, offset), whole_number(a, 1)));
}

Array as_subscripts(const Array& positions) {
  return cast(positions, Type::f64) + number(positions, 1);
}

std::vector<Array> sort(const Array& a, int dimension, bool descending, bool positions) {
  const int64 n = a.shape()[dimension];
  if (a.count() == 0 || n == 1) return {a, filled(a.device(), Type::f64, a.shape(), 1)};
  if (auto sorted = sort_short_lines(a, dimension, descending, positions)) return *sorted;
  // Reversing before and after an ascending sort keeps equal elements in their order.
  const Array columns = as_columns(a, {dimension});
  std::vector<Array> results = sort_columns(descending ? flip(columns, 0) : columns, positions);
  if (positions) {
    const Array row =
        apply<"Offset">(results[1], counting(a.device(), columns.shape(), 1), whole_number(a, -n));
    results[1] =
        descending ? number(a, static_cast<double>(n)) - cast(row, Type::f64) : as_subscripts(row);
  }
  results.erase(results.begin() + (positions ? 2 : 1), results.end());
  const std::vector<int> order = order_with_first(a.shape(), {dimension});
  for (Array& result : results) {
    result = unpermute(
        (descending ? flip(result, 0) : result).reshaped(permuted_shape(a.shape(), order)), order);
  }
  return results;
}

std::vector<Array> unique(const Array& a, int outputs, bool first_occurrence) {
  const int64 n = a.count();
  // Labels and subscripts come as doubles, but sort in half the passes as singles. Finding that out
  // costs a twentieth of the sort.
  if (constexpr int64 worth_asking = 1 << 18; a.type() == Type::f64 && n >= worth_asking) {
    a.evaluate();
    const Array narrow = cast(a, Type::f32);
    if (identical(cast(narrow, Type::f64), a)) {
      std::vector<Array> results = unique(narrow, outputs, first_occurrence);
      results[0] = cast(results[0], Type::f64);
      return results;
    }
  }
  // Without the positions, only the keys are sorted, and only the distinct ones are converted.
  const bool keyed = outputs < 2 && !is_complex(a.type());
  const std::vector<Array> sorted = keyed ? radix_sort(key_of(as_column(a)), std::nullopt)
                                          : sort_columns(as_column(a), outputs > 1);
  const auto values = [&](const Array& part) { return keyed ? from_key(part, a.type()) : part; };
  const Array changes =
      !equal(values(slice(sorted[0], 0, 1, n - 1)), values(slice(sorted[0], 0, 0, n - 1)));
  const Array edge = filled(a.device(), Type::logical, {1, 1}, 1);
  const Array starts = concatenate(0, {edge, changes});
  const Array chosen = find(first_occurrence ? starts : concatenate(0, {changes, edge}));
  std::vector<Array> results{values(take(sorted[0], chosen))};
  if (outputs > 1) results.push_back(as_subscripts(take(sorted[1], chosen)));
  if (outputs > 2) {
    Array groups(a.device(), a.device().allocate(Type::f64, {n, 1}));
    groups.write(groups.own(), scan(Reduction::sum, starts, 0)[0], &sorted[1]);
    results.push_back(groups);
  }
  return results;
}

}  // namespace ottava
