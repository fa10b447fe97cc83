// This kernel does a program's stores. The program, `items` and `across` must be defined before
// this file.
//
// A thread takes `items` points. If `across` is set, they lie side by side in one row, so that they
// share their arithmetic on the row's subscript, and a stencil's loads. The host has then divided
// the second extent by `items`, and `columns` is the true one.
namespace ottava {

extern "C" __global__ __launch_bounds__(threads) void map(OTTAVA_PARAMETER Parameters p,
                                                          int64 columns) {
  await_earlier_kernel();
  const Index first = static_cast<Index>(blockIdx.x) * threads * (across ? 1 : items) + threadIdx.x;
  const auto count = static_cast<Index>(p.count);
  if (first >= count) return;
  Point points[items];
  Inputs inputs[items];
  // A thread's kth point exists if k * spacing is less than this.
  Index left = count - first;
  constexpr int spacing = across ? 1 : threads;
#pragma unroll
  for (int k = 0; k < items; ++k) {
    // Past the end a thread repeats its first point, so that no load waits behind a branch.
    if constexpr (across) {
      points[k] = p.locate(first);
      Index& column = points[k].at[rank > 1];
      left = static_cast<Index>(columns) - column * items;
      column = column * items + (k < left ? k : 0);
    } else {
      points[k] = p.locate(k * spacing < left ? first + k * spacing : first);
    }
    inputs[k] = read(p, points[k]);
  }
  keep_loads_together(inputs);
  FaultRecord fault{};
  const Uniforms uniforms = prepare(p, fault);
  Outputs outputs[items];
#pragma unroll
  for (int k = 0; k < items; ++k) outputs[k] = compute(p, uniforms, inputs[k], fault);
#pragma unroll
  for (int k = 0; k < items; ++k) {
    if (k * spacing < left) write(p, points[k], outputs[k]);
  }
  p.report(fault);
}

}  // namespace ottava
