// This file reduces values into bins: in order on the CPU, and atomically on a GPU.
#include <algorithm>
#include <bit>
#include <cmath>

#include "array/kernel_launch.hpp"
#include "core/error.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/order/cpu_accumulate.hpp"
#include "features/order/kernels/atomic_bins.hpp"
#include "features/order/order.hpp"
#include "features/reductions/statistics.hpp"
#include "features/shape/rearrange.hpp"

namespace ottava {
namespace {

// Positions are written once and read at least once, so they are narrowed on the way.
Array narrowed_positions(const Array& positions, const Shape& shape) {
  decline_unless(shape.count() <= int64{1} << 32, "there are more than 2^32 bins");
  Array narrow = cast(positions, Type::u32);
  // Pending positions are computed first, so that their faults are known.
  narrow.evaluate();
  return narrow;
}

Array in_order(Reduction reduction, const Array& positions, const Array& values, const Shape& shape,
               const Array& fill) {
  Device& device = values.device();
  const bool plain_sum =
      reduction == Reduction::sum && real_constant(fill) == 0 && positions.count() > 0;
  const Array floats =
      expand(plain_sum ? as_inexact(values) : cast(values, Type::f64), positions.shape());
  Array bins = plain_sum ? Array(device, device.allocate(Type::f64, shape))
                         : expand(cast(fill, Type::f64), shape);
  const View view = bins.own();
  if (positions.count() > 0) {
    device.launch(
        Call{{positions.dense(), floats.dense(), view}, [=](Device& on, const Views& arrays) {
               ++counters.launches;
               plain_sum ? cpu::sum_into_bins(on.pool(), arrays[0], arrays[1], arrays[2])
                         : cpu::accumulate(on.pool(), reduction, arrays[0], arrays[1], arrays[2]);
             }});
  }
  return {device, view, {bins, positions, floats}};
}

template <class T>
Array with_atomics(Reduction reduction, const Array& positions, const Array& values,
                   const Shape& shape, const Array& fill) {
  Device& device = values.device();
  const int64 count = positions.count();
  const int64 bins = shape.count();
  // The copies stay in the cache, and cost little beside the values to clear and to merge.
  const auto copies = static_cast<int64>(std::bit_floor<uint64>(
      std::clamp<int64>(std::min<int64>(1 << 16, count / 256) / bins, 1, 128)));
  const BinLayout layout{count, values.count() == 1 ? 0 : 1, bins, copies};
  const auto zeros = [&](int64 words) { return filled(device, Type::u64, {words, 1}, 0); };
  const Result results{type_of<T>(), shape};
  constexpr double work = 200;
  // The kernels write into these zeros, so each is made an array of its own.
  if (reduction != Reduction::sum) {
    const bool greatest = reduction == Reduction::greatest;
    const Array keys = zeros(copies * bins).copy();
    launch<RaiseKeys<T>>(device, layout.threads(), work, layout, greatest, positions, values, keys);
    const Array carrying_faults(device, keys.dense(), {positions, values});
    return launch<FinishKeys<T>>(device, bins, work, layout, greatest, carrying_faults, fill,
                                 results)[0];
  }
  values.evaluate();
  const Dimensions all = all_dimensions(values.shape());
  // As two reductions of one kind, these share a pass.
  const Array greatest = reduce(Reduction::greatest, replace_nan(abs(values), INFINITY), all)[0];
  const Array least = -reduce(Reduction::greatest,
                              select(cast(values, Type::logical), -abs(values),
                                     cast(number(values, -INFINITY), type_of<T>())),
                              all)[0];
  Array::evaluate_together({greatest, least});
  const auto word_bits = static_cast<int32>(63 - std::bit_width<uint64>(count));
  const Array levels = zeros(bins).copy();
  const Array sums(device, zeros(FixedPoint<T>::words * copies * bins).copy().dense(), {positions});
  const auto pass = [&]<template <class> class Kernel>(int64 threads, const auto&... rest) {
    return launch<Kernel<T>>(device, threads, work, layout, word_bits, greatest, least, fill,
                             levels, sums, rest...);
  };
  pass.template operator()<RaiseLevels>(layout.threads(), positions, values);
  pass.template operator()<AddWords>(layout.threads(), positions, values);
  return pass.template operator()<FinishWords>(bins, results)[0];
}

}  // namespace

Array count_bins(const Array& positions, int64 bins) {
  Device& device = positions.device();
  const int64 count = positions.count();
  if (bins > CountBins<uint8>::most_bins || count == 0) {
    const Array none = number(positions, 0);
    return accumulate(Reduction::sum, as_column(cast(positions, Type::i64)), number(positions, 1),
                      {bins, 1}, none);
  }
  // A table should take many more values than it has bins.
  constexpr int64 whole_blocks = 1024;
  const int64 threads = device.is_gpu() ? round_up(divide_up<int64>(count, 128), whole_blocks)
                                        : divide_up<int64>(count, 1 << 17);
  const Array totals = filled(device, Type::u64, {bins, 1}, 0).copy();
  const Array narrow = cast(positions, bins <= 256 ? Type::u8 : Type::u16);
  const auto run = [&]<class Bin>(Bin) {
    launch<CountBins<Bin>>(device, threads,
                           2.0 * static_cast<double>(count) / static_cast<double>(threads), narrow,
                           totals, count, threads, static_cast<int32>(bins));
  };
  bins <= 256 ? run(uint8{}) : run(uint16{});
  return cast(Array(device, totals.dense(), {narrow}), Type::f64);
}

Array accumulate_atomically(Reduction reduction, const Array& positions, const Array& values,
                            const Shape& shape, const Array& fill) {
  const Array floats = as_inexact(values);
  const auto run = is_single(floats.type()) ? with_atomics<float> : with_atomics<double>;
  return run(reduction, narrowed_positions(positions, shape), floats, shape,
             cast(fill, floats.type()));
}

Array accumulate(Reduction reduction, const Array& positions, const Array& values,
                 const Shape& shape, const Array& fill) {
  if (is_complex(values.type())) {
    decline_unless(reduction == Reduction::sum, "complex values are only summed");
    return apply<"MakeComplex">(accumulate(reduction, positions, real(values), shape, real(fill)),
                                accumulate(reduction, positions, imag(values), shape, imag(fill)));
  }
  const Type type = reduction == Reduction::sum ? as_inexact(values).type() : values.type();
  decline_unless(type != Type::i64 && type != Type::u64, "the values are 64-bit integers");
  if (reduction == Reduction::sum && real_constant(values) == 1 && real_constant(fill) == 0 &&
      type == Type::f64 && positions.count() > 0 && shape.count() <= CountBins<uint8>::most_bins)
    return count_bins(positions, shape.count()).reshaped(shape);
  const bool atomic = values.device().is_gpu() && positions.count() > 0 && shape.count() > 0;
  if (!atomic)
    return cast(in_order(reduction, narrowed_positions(positions, shape), values, shape, fill),
                type);
  return cast(accumulate_atomically(reduction, positions, values, shape, fill), type);
}

}  // namespace ottava
