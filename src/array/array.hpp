// An Array is the value behind a gpuArray. It is either a view of stored data, or pending work that
// is yet to be evaluated.
#pragma once

#include <functional>

#include "core/error.hpp"
#include "device/device.hpp"

namespace ottava {

struct Node;
struct Facts;
class Deferred;

// An inverse transform is real only if its spectrum is symmetric, which the transform of complex
// data is not, unless it has been mirrored since.
enum class Origin : uint8 { unknown, complex_transform, mirrored };

// This is a feature's kernel, into which pending work is fused at both ends.
struct HostKernel {
  std::function<void(Device&, const Hosted&)> run;
  // The first input is stored unless it takes at most this many loads and simple operations.
  int max_input_work;
};

class Array {
 public:
  // The faults of `sources`, which must have been evaluated, propagate to the new array.
  Array(Device& device, View view, const std::vector<Array>& sources = {});
  static Array upload(Device& device, const HostArray& array);
  // This is upload(), except that a scalar becomes a constant, which is passed to the kernel that
  // uses it.
  static Array from_host(Device& device, const HostArray& array);
  static Array constant(Device& device, Type type, Shape shape, Scalar value);
  // This makes the int64 array of first + sum(subscript(d) * strides[d]), with subscripts from 0.
  static Array coordinates(Device& device, Shape shape, Extents strides, int64 first = 0);
  // The operands have types that the operation takes, and shapes that expand to `shape`.
  static Array apply(Operation operation, Shape shape, std::initializer_list<Array> operands);

  // This makes the logical array that is true where every map gives 0. The maps give 0 or 1.
  static Array region(Device& device, AxisMaps maps);
  // `work` runs when the result is needed.
  static Array defer(Device& device, Type type, Shape shape, std::shared_ptr<Deferred> work);
  // So does `host`, on these inputs, of which there are at most 3.
  static Array hosted(Type type, Shape shape, HostKernel host, const std::vector<Array>& inputs);

  // This makes a scalar with no data, which stands for a variable of generated code. Work on it is
  // traced, and must never be evaluated.
  static Array variable(Device& device, Type type, int number);
  // trace() returns the program of work on variables and constants. The slot of a load is a
  // variable's number.
  [[nodiscard]] Program trace() const;

  [[nodiscard]] Type type() const;
  [[nodiscard]] const Shape& shape() const;
  [[nodiscard]] int64 count() const { return shape().count(); }
  // An array is no longer valid once its device has been reset.
  [[nodiscard]] bool valid() const;
  // device() raises ottava:invalidArray if the array is not valid.
  [[nodiscard]] Device& device() const;
  [[nodiscard]] bool pending() const;
  [[nodiscard]] std::optional<Scalar> constant_value() const;
  // This returns the operand, if the array is a pending application of the unary `operation`.
  [[nodiscard]] std::optional<Array> operand_of(Operation operation) const;

  // The result is null unless the array was made by defer(), and is still pending.
  [[nodiscard]] Deferred* deferred() const;
  // An array is named once a user has stored it in a variable.
  [[nodiscard]] bool is_named() const;
  [[nodiscard]] Origin& origin() const;
  // Features keep here what they have found out about the array, until it is next written.
  [[nodiscard]] Facts& facts() const;
  // This is facts().diagonal, or null. It is quick enough to ask of every operand.
  [[nodiscard]] const Array* known_diagonal() const;

  // These are the only ways to reach the data. The last three raise any fault that it carries.
  View evaluate() const;  // NOLINT(modernize-use-nodiscard): also called for its effect
  [[nodiscard]] View dense() const;
  [[nodiscard]] HostArray gather() const;
  void gather_into(void* elements) const;
  void check() const;
  // may_fail() says whether check() could raise an error.
  [[nodiscard]] bool may_fail() const;
  // A replay reads and sets the faults that an evaluated array carries.
  [[nodiscard]] Faults& faults() const;
  // This evaluates the reductions and deferred work that the array needs, and leaves the rest.
  void evaluate_deferred() const;

  template <class T>
  [[nodiscard]] T scalar() const {
    return *static_cast<const T*>(gather().data);
  }

  // viewed() returns another view of evaluate()'s storage.
  [[nodiscard]] Array viewed(View view) const { return {device(), std::move(view), {*this}}; }
  [[nodiscard]] Array reshaped(const Shape& shape) const;
  // Element (i, j, ...) of the result is element (maps[0](i), maps[1](j), ...). There is a map for
  // every dimension, and none has more than AxisMap::max_pieces.
  [[nodiscard]] Array remapped(AxisMaps maps) const;
  // This gives the array with the box of `size` at `corner` replaced by `values`, which have the
  // array's type, and that size or one element.
  [[nodiscard]] Array overlaid(const Extents& corner, const Shape& size, const Array& values) const;
  // This says whether both arrays only read stored data, and the same storage.
  [[nodiscard]] bool shares_storage_with(const Array& other) const;
  // This says whether overlaid() is likely to be faster than writing `count` elements in place.
  [[nodiscard]] bool prefers_overlay(int64 count) const;
  // The parts have one type, and none is empty. The result is empty if copying them is faster.
  static std::optional<Array> joined(int dimension, const std::vector<Array>& parts);
  // This is joined(), except that the result is empty unless it is one view of stored data.
  static std::optional<Array> joined_views(int dimension, const std::vector<Array>& parts);
  // The result has the same value. If it must be stored whole, `work` does that.
  [[nodiscard]] Array stored_by(std::shared_ptr<Deferred> work) const;
  [[nodiscard]] Array copy() const;
  // The result stays complex when it is gathered, even with no imaginary part.
  [[nodiscard]] Array marked_complex() const;
  // An array may narrow if it is complex and not marked so. The host would then make it real if its
  // imaginary parts were all zero.
  [[nodiscard]] bool may_narrow() const;
  [[nodiscard]] Array unmarked() const;
  // fetch() reads the elements of evaluate()'s storage at int64 positions, which count from its
  // start and must all lie within it.
  [[nodiscard]] Array fetch(const Array& positions) const;
  // Both fuse the pending work into their kernel. reduced() is pending itself, and reduce() runs at
  // once.
  [[nodiscard]] Array reduced(Reduction reduction, const Lines& lines, Shape shape) const;
  [[nodiscard]] std::vector<Array> reduce(const ReductionJob& job) const;

  // own() makes this array the only user of its storage, copying if it must, and returns the view
  // to write to. Operands that read the storage are first given storage of their own.
  View own(std::initializer_list<Array> operands = {});
  // write() fills part of own()'s view: all of `region`, or else `positions` as in fetch().
  void write(const View& region, const Array& values, const Array* positions = nullptr);

  // This evaluates the array if it keeps too much memory alive or has too much pending work.
  void limit_memory() const;
  // A host calls this when a user stores the array. It limits its memory too.
  void limit_pending() const;
  // A host calls this when it hands the array to a user, so that finish_all knows of it.
  void watch() const;
  // This stores the arrays densely, in as few launches as it can.
  static void evaluate_together(const std::vector<Array>& arrays);
  // This count changes whenever fusion learns something that may change the kernels of a loop.
  static int64 lessons();
  // Later kernels do not compute on the side any work that is pending now.
  static void fence();
  // This evaluates the pending work of all users' arrays, and waits for the device.
  static void finish_all(Device& device);
  // This evaluates users' arrays whose pending work is all that keeps larger sources alive. It
  // returns whether that freed any memory.
  static bool free_sources();

 private:
  explicit Array(std::shared_ptr<Node> node) : node_(std::move(node)) {}
  std::shared_ptr<Node> node_;
};

struct Facts {
  std::optional<Array> is_real;   // This logical scalar says whether every imaginary part is zero.
  std::optional<Array> diagonal;  // The host would hold a diagonal matrix, with this column on it.
  // The rest describe the array as a subscript.
  std::optional<Array> positions;
  int64 checked_extent = 0;  // The positions were checked against this.
  std::optional<int64> reach;
  bool ascends = false;
};

// This is work that a feature puts off, since what follows may make it cheaper or needless.
class Deferred {
 public:
  virtual ~Deferred() = default;
  virtual Array compute() = 0;
  // This is called when a user waits for all work. It returns false to have the array evaluated.
  virtual bool finish() { return false; }
};

// This returns the device of both arrays, and raises an error if they are on different ones.
Device& common_device(const Array& a, const Array& b);

// An action that runs out of memory has changed nothing, so it is tried again if room can be made.
template <class Action>
auto making_room(const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    if (error.id() != id::out_of_memory || !Array::free_sources()) throw;
  }
  return action();
}

}  // namespace ottava
