// This is Ottava's interface for C++20. Arrays are column-major, and each function follows the
// rules of the Octave function that it is named after. Failures throw ottava::Error. Calls from
// several threads run one at a time.
#pragma once

#include <complex>
#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "ottava/error.hpp"

#pragma GCC visibility push(default)
namespace ottava {

using Size = std::vector<std::int64_t>;

// complex64 is a pair of float32.
enum class ElementType {
  logical,
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  float32,
  float64,
  complex64,
  complex128,
};

template <class T, std::size_t index = 0>
constexpr ElementType element_type() {
  using Types = std::tuple<bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t,
                           std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, float, double,
                           std::complex<float>, std::complex<double>>;
  static_assert(index < std::tuple_size_v<Types>, "a GpuArray cannot hold this type");
  if constexpr (std::is_same_v<T, std::tuple_element_t<index, Types>>) {
    return static_cast<ElementType>(index);
  } else {
    return element_type<T, index + 1>();
  }
}

// A GpuArray is an array on a device. Its value never changes, so copies are cheap and share it.
class GpuArray {
 public:
  // This copies `count` elements, which must fill `size`, to the current device.
  GpuArray(ElementType type, const void* elements, std::size_t count, const Size& size);
  // The elements may be in a std::vector, std::array or std::span.
  template <class Elements>
  GpuArray(const Elements& elements, const Size& size)
      : GpuArray(element_type<typename Elements::value_type>(), elements.data(), elements.size(),
                 size) {}
  // There is no move, so no array is ever left without a value.
  GpuArray(const GpuArray&) = default;
  GpuArray& operator=(const GpuArray&) = default;
  ~GpuArray() = default;

  [[nodiscard]] ElementType type() const;
  // A size has at least two extents.
  [[nodiscard]] Size size() const;
  [[nodiscard]] std::size_t numel() const;

  // gather() waits for the elements, and copies them out. Their type and count must be the array's.
  void gather(ElementType type, void* elements, std::size_t count) const;
  template <class T>
  [[nodiscard]] std::vector<T> gather() const {
    // std::vector<bool> holds bits.
    std::vector<std::conditional_t<std::is_same_v<T, bool>, char, T>> elements(numel());
    gather(element_type<T>(), elements.data(), elements.size());
    if constexpr (std::is_same_v<T, bool>) {
      return {elements.begin(), elements.end()};
    } else {
      return elements;
    }
  }

 private:
  friend struct LibraryAccess;
  struct State;
  explicit GpuArray(std::shared_ptr<const State> state) : state_(std::move(state)) {}
  std::shared_ptr<const State> state_;
};

// An Argument is an array, a text, a number or a row of numbers. Numbers are doubles, as in Octave.
class Argument {
 public:
  Argument(const GpuArray& array) : value_(array) {}
  Argument(std::string text) : value_(std::move(text)) {}
  Argument(const char* text) : value_(std::string(text)) {}
  Argument(std::vector<double> row) : value_(std::move(row)) {}
  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
  Argument(Number number) : value_(std::vector<double>{static_cast<double>(number)}) {}

 private:
  friend struct LibraryAccess;
  std::variant<GpuArray, std::string, std::vector<double>> value_;
};

using ArgumentList = std::vector<Argument>;

// call() runs a function of docs/functions.md whose results are full arrays, and returns `outputs`
// of them. The functions and forms that are written in the MATLAB language are not available.
std::vector<GpuArray> call(std::string_view name, const ArgumentList& inputs, int outputs = 1);

// These operators work element by element, with implicit expansion. They are lazy, and fuse.
GpuArray operator+(const Argument& a, const Argument& b);
GpuArray operator-(const Argument& a, const Argument& b);
GpuArray operator*(const Argument& a, const Argument& b);
GpuArray operator/(const Argument& a, const Argument& b);

GpuArray conv2(const GpuArray& image, const GpuArray& filter, std::string_view shape = "full");
GpuArray fft(const GpuArray& a);
GpuArray ifft(const GpuArray& a);
GpuArray fft2(const GpuArray& a);
GpuArray ifft2(const GpuArray& a);

struct FrameShifts {
  GpuArray shift;
  GpuArray score;
};
// This calls ottava.register. The options are names and values, as in {"Upsample", 20}.
FrameShifts register_frames(const GpuArray& reference, const GpuArray& frames,
                            const ArgumentList& options = {});

struct Transfers {
  GpuArray v1;
  GpuArray v2;
  GpuArray status;
};
// This calls ottava.lambert.
Transfers solve_lambert(const Argument& r1, const Argument& r2, const Argument& tof,
                        const Argument& mu, const ArgumentList& options = {});

struct LaunchSize {
  Size grid{1};
  Size block{1};
  std::int64_t shared_bytes = 0;
};

// A CudaKernel is a parallel.gpu.CUDAKernel that is always guarded.
class CudaKernel {
 public:
  // `source` is a .cu file or source text. `entry` is needed when it holds several kernels.
  explicit CudaKernel(const std::string& source, const std::string& entry = "");
  CudaKernel(const CudaKernel&) = default;
  CudaKernel& operator=(const CudaKernel&) = default;
  ~CudaKernel() = default;

  // run() returns the new values of the kernel's non-const pointers, in order.
  [[nodiscard]] std::vector<GpuArray> run(const LaunchSize& size, const ArgumentList& inputs) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

struct GpuDevice {
  std::string name;
  std::string backend;  // It is "cuda" or "cpu".
  std::int64_t total_memory;
  std::int64_t available_memory;
};

int gpu_device_count();
// This returns the current device, which at first is the fastest GPU, or the CPU if there is none.
GpuDevice gpu_device();
// These select a GPU, counted from 1, or the CPU. Existing arrays stay on their own devices.
GpuDevice gpu_device(int index);
GpuDevice cpu_device();
// This evaluates the pending work of the current device's arrays, and returns when it is done.
void wait_for_device();

}  // namespace ottava
#pragma GCC visibility pop
