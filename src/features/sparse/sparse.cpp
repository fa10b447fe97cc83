// This file builds sparse matrices, and takes them apart.
#include "features/sparse/sparse.hpp"

#include <algorithm>

#include "array/kernel_launch.hpp"
#include "core/error.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/elementwise/narrowing.hpp"
#include "features/order/order.hpp"
#include "features/reductions/reduction.hpp"
#include "features/search/search.hpp"
#include "features/shape/rearrange.hpp"

namespace ottava {
namespace {

void check_sparse_size(int64 rows, int64 columns, int64 count) {
  if (std::max({rows, columns, count}) < sparse_limit) return;
  fail(id::bad_argument,
       "a sparse gpuArray has fewer than {} rows, columns and entries, got {}, {} and {}",
       sparse_limit, rows, columns, count);
}

// For each of 0, 1, ..., count - 1, this counts the elements of a sorted column that come before
// it.
Array ranks_in(const Array& sorted, int64 count, bool counts_equal) {
  Device& device = sorted.device();
  if (sorted.count() == 0) return filled(device, Type::f64, {count, 1}, 0);
  return count_before<double>(cast(sorted, Type::i32),
                              cast(counting(device, {count, 1}), Type::i32), counts_equal, false);
}

// Copies hold no more memory than they need, and none of the host's.
Compressed stored_copies(const Array& starts, const Array& indices, const Array& values) {
  return {cast(starts, Type::i32).copy(), cast(indices, Type::i32).copy(), values.copy()};
}

Compressed compress(const Array& sorted_lines, const Array& indices, const Array& values,
                    int64 lines) {
  return stored_copies(ranks_in(sorted_lines, lines + 1, false), indices, values);
}

// This gives the sorted keys, and the int64 position from which each came.
std::pair<Array, Array> sorted_with_order(const Array& keys) {
  const std::vector<Array> sorted = sort(keys, 0, false, true);
  return {sorted[0], cast(sorted[1] - number(keys, 1), Type::i64)};
}

}  // namespace

Array Compressed::line_of_entries() const {
  return cast(ranks_in(starts, values.count(), true) - number(starts, 1), Type::i64);
}

Sparse::Sparse(int64 rows, int64 columns, Compressed by_columns)
    : rows_(rows),
      columns_(columns),
      forms_(std::make_shared<Forms>(Forms{std::move(by_columns)})) {}

Sparse Sparse::assemble(const Array& i, const Array& j, const Array& values, int64 rows,
                        int64 columns) {
  const int64 count = values.count();
  check_sparse_size(rows, columns, count);
  std::array parts{i, j, values};
  const auto keep = [&](const Array& positions) {
    for (Array& part : parts) part = take(part, positions);
  };
  const Array keys = apply<"Offset">(i, j, whole_number(i, rows));
  const auto ascends = [&](const Array& k) {
    return less(slice(k, 0, 0, count - 1), slice(k, 0, 1, count - 1));
  };
  if (count > 1 && any_true(!ascends(keys))) {
    const auto [sorted, order] = sorted_with_order(keys);
    const Array edge = filled(i.device(), Type::logical, {1, 1}, 1);
    const Array starts = find(concatenate(0, {edge, ascends(sorted), edge}));
    const Array terms = as_inexact(values);
    const Array ones = filled(i.device(), real_type(terms.type()), {count, 1}, 1);
    const Array sums = line_sums(stored_copies(starts, order, ones), terms);
    keep(take(order, slice(starts, 0, 0, starts.count() - 1)));
    parts[2] = cast(sums, values.type());
  }
  if (const Array nonzero = cast(parts[2], Type::logical); count > 0 && any_true(!nonzero))
    keep(find(nonzero));
  Compressed by_columns = compress(parts[1], parts[0], narrowed(parts[2]), columns);
  for (const Array* part : {&by_columns.starts, &by_columns.indices, &by_columns.values})
    part->check();
  return {rows, columns, std::move(by_columns)};
}

Sparse Sparse::upload(Device& device, const HostSparse& matrix) {
  check_sparse_size(matrix.rows, matrix.columns, matrix.values.shape.count());
  return {matrix.rows, matrix.columns,
          stored_copies(Array::upload(device, matrix.starts), Array::upload(device, matrix.indices),
                        Array::upload(device, matrix.values))};
}

HostSparse Sparse::gather() const {
  const Compressed& own = form(false);
  const Type wide = is_inexact(type()) ? inexact_type(false, is_complex(type())) : type();
  return {rows_, columns_, cast(own.starts, Type::i64).gather(),
          cast(own.indices, Type::i64).gather(), cast(conjugated(own.values), wide).gather()};
}

int64 Sparse::bytes() const {
  const auto of_form = [](const Compressed& form) {
    int64 total = form.analysis ? form.analysis->bytes() : 0;
    for (const Array* part : {&form.starts, &form.indices, &form.values})
      total += part->valid() ? part->dense().storage->bytes() : 0;
    return total;
  };
  return of_form(forms_->first) + (forms_->second ? of_form(*forms_->second) : 0);
}

Sparse Sparse::transposed(bool conjugate) const {
  Sparse result = *this;
  std::swap(result.rows_, result.columns_);
  result.transposed_ = !transposed_;
  result.conjugated_ = conjugated_ != (conjugate && is_complex(type()));
  return result;
}

std::vector<Array> Sparse::entries() const {
  const Compressed& own = form(false);
  return {cast(own.indices, Type::i64), own.line_of_entries(), conjugated(own.values)};
}

const Compressed& Sparse::form(bool by_rows) const {
  const Compressed& first = forms_->first;
  if (by_rows == transposed_) return first;
  if (!forms_->second) {
    const auto [lines, order] = sorted_with_order(first.indices);
    forms_->second = compress(lines, take(first.line_of_entries(), order),
                              take(first.values, order), transposed_ ? columns_ : rows_);
  }
  return *forms_->second;
}

Array Sparse::conjugated(const Array& a) const { return conjugated_ ? conj(a) : a; }

}  // namespace ottava
