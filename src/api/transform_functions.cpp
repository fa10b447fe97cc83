// Fourier transforms, `filter` and products of pages.
#include <algorithm>

#include "api/table.hpp"
#include "core/error.hpp"
#include "ops/elementwise.hpp"
#include "ops/filter.hpp"
#include "ops/fourier.hpp"
#include "ops/matrix_product.hpp"
#include "ops/rearrange.hpp"

namespace ottava {
namespace {

using In = const Arguments&;

// `rank` is 1 for fft, 2 for fft2 and 0 for fftn.
Values transform(int rank, bool inverse, In in) {
  int size = in.size();
  const bool worded = inverse && size > 1 && !in.is_array(size - 1);
  const bool symmetric = worded && in.choice(--size, {"symmetric", "nonsymmetric"}) == 0;
  const auto given = [&](int i) { return i < size && in.given(i); };
  Shape shape = in.shape(0);
  Dimensions dimensions = rank == 2 ? Dimensions{0, 1} : all_dimensions(shape);
  // Octave's own fftn never returns from an empty array.
  if (rank == 0 && shape.count() == 0 && !given(1)) return {as_inexact(in.array(0))};
  decline_unless(size <= (rank == 0 ? 2 : 3) && (shape.count() > 0 || rank == 0));
  if (rank == 1) dimensions = {size > 2 ? in.dimension(2) : shape.leading()};
  Extents lengths = rank == 0 && given(1) ? in.integers(1) : Extents();
  decline_unless(lengths.empty() || lengths.size() == dimensions.size());
  for (int k = 0; k < rank; ++k)
    lengths.push_back(given(k + 1) ? in.integer(k + 1) : shape[dimensions[k]]);
  for (std::size_t k = 0; k < lengths.size(); ++k) {
    decline_unless(lengths[k] > 0);
    shape = shape.with(dimensions[k], lengths[k]);
  }
  const Array a = resize(as_inexact(in.array(0)), shape);
  return {inverse ? inverse_fourier(a, dimensions, symmetric) : fourier(a, dimensions)};
}

Values filter_function(In in) {
  const int dimension = in.dimension_or_leading(4, in.shape(2));
  decline_unless(in.shape(0).count() > 0 && in.shape(1).count() > 0 && in.shape(2).count() > 0 &&
                 dimension < in.shape(2).rank());
  const Array a = in.array(1);
  decline_unless(cast(slice(as_column(a), 0, 0, 1), Type::logical).scalar<bool>());
  const bool started = in.size() > 3 && in.shape(3).count() > 0;
  return first_of(
      filter(in.array(0), a, in.array(2), started ? std::optional(in.array(3)) : std::nullopt,
             dimension, in.outputs() > 1),
      in.outputs());
}

Array formed(In in, int i) {
  const int form = in.choice(i + 1, {"none", "transpose", "ctranspose"});
  return form == 0 ? in.array(i) : form == 1 ? transpose(in.array(i)) : adjoint(in.array(i));
}

Array floating(const Array& a) {
  if (is_integer(a.type()))
    fail(id::bad_argument, "the arrays must be double or single, got {}", class_name(a.type()));
  return a;
}

// Of host arrays too, since Octave has no version of its own.
Value placed(In in, const Array& result) {
  for (int i = 0; i < in.size(); ++i) {
    if (in.get<Array>(i) != nullptr) return result;
  }
  return result.gather();
}

Values pagemtimes(In in) {
  if (in.size() == 2)
    return {placed(in, page_product(floating(in.array(0)), floating(in.array(1))))};
  return {placed(in, page_product(floating(formed(in, 0)), floating(formed(in, 2))))};
}

Values pagefun(In in) {
  const auto* handle = in.get<FunctionName>(0);
  const std::string name = handle != nullptr ? handle->name : "";
  Values rest{in[1]};
  if (in.size() == 3) rest.push_back(in[2]);
  if (name == "mtimes" && in.size() == 3) return pagemtimes(Arguments(rest, 1));
  if ((name != "transpose" && name != "ctranspose") || in.size() != 2) {
    in.reject(0, "@mtimes with two arrays, or @transpose or @ctranspose with one");
  }
  return {placed(in, name == "transpose" ? transpose(in.array(1)) : adjoint(in.array(1)))};
}

}  // namespace

std::vector<Function> transform_functions() {
  using enum Function::Kind;
  using std::bind_front;
  return {
      {"fft", overload, 1, 3, 1, bind_front(transform, 1, false)},
      {"ifft", overload, 1, 4, 1, bind_front(transform, 1, true)},
      {"fft2", overload, 1, 3, 1, bind_front(transform, 2, false)},
      {"ifft2", overload, 1, 4, 1, bind_front(transform, 2, true)},
      {"fftn", overload, 1, 2, 1, bind_front(transform, 0, false)},
      {"ifftn", overload, 1, 3, 1, bind_front(transform, 0, true)},
      {"filter", overload, 3, 5, 2, filter_function},
      {"pagemtimes", plain, 2, 4, 1, pagemtimes},
      {"pagefun", plain, 2, 3, 1, pagefun},
  };
}

}  // namespace ottava
