#include "replay/traced_scalar.hpp"

#include <cmath>
#include <utility>

#include "convert.hpp"
#include "core/text.hpp"
#include "gpu_array.hpp"
#include "replay/leaves.hpp"
#include "replay/replay.hpp"

namespace ottava::binding {
namespace {

Tracing* tracing = nullptr;
// This tells the scalars of the present recording from any that a library has kept from another.
int64 tracing_number = 0;

class TracedScalar final : public NativeType<TracedScalar> {
 public:
  // install_operators() takes any type with "scalar" in its name for an operand of gpuArrays.
  static constexpr const char* name = "traced scalar";

  explicit TracedScalar(octave_value value = 0.0, int entry = -1)
      : value(std::move(value)), entry(entry), number_(entry < 0 ? -1 : tracing_number) {}

  [[nodiscard]] bool live() const { return tracing != nullptr && number_ == tracing_number; }
  [[nodiscard]] const octave_value& read() const {
    if (live()) tracing->guard(entry);
    return value;
  }
  template <class Apply>
  [[nodiscard]] octave_value with(Apply apply) const {
    return traced([apply](const octave_value_list& x) { return octave_value(apply(x(0))); },
                  ovl(octave_value(clone())));
  }
  void become(const octave_value& other) {
    const TracedScalar* scalar = cast(other);
    value = untraced(other);
    entry = scalar != nullptr ? scalar->entry : -1;
    number_ = scalar != nullptr ? scalar->number_ : -1;
  }

  // These depend only on the type, which the tape checks for every entry.
  std::string class_name() const override { return value.class_name(); }
  builtin_type_t builtin_type() const override { return value.builtin_type(); }
  dim_vector dims() const override { return {1, 1}; }
  std::size_t byte_size() const override { return value.byte_size(); }
  bool isobject() const override { return false; }
  bool is_scalar_type() const override { return true; }
  bool isnumeric() const override { return true; }
  bool isfloat() const override { return true; }
  bool isreal() const override { return value.isreal(); }
  bool iscomplex() const override { return value.iscomplex(); }
  bool is_real_scalar() const override { return value.isreal(); }
  bool is_complex_scalar() const override { return value.iscomplex(); }
  bool is_double_type() const override { return value.is_double_type(); }
  bool is_single_type() const override { return value.is_single_type(); }

  using X = const octave_value&;
  octave_value map(unary_mapper_t mapper) const override {
    return with([mapper](X x) { return x.map(mapper); });
  }
  octave_value as_double() const override {
    return with([](X x) { return x.as_double(); });
  }
  octave_value as_single() const override {
    return with([](X x) { return x.as_single(); });
  }
  bool is_true() const override {
    return with([](X x) { return x.is_true(); }).is_true();
  }

  // The base class would answer these two with zero.
  octave_value all(int dimension) const override { return read().all(dimension); }
  octave_value any(int dimension) const override { return read().any(dimension); }
  double double_value(bool flag) const override { return read().double_value(flag); }
  float float_value(bool flag) const override { return read().float_value(flag); }
  ::Complex complex_value(bool flag) const override { return read().complex_value(flag); }
  Matrix matrix_value(bool flag) const override { return read().matrix_value(flag); }
  NDArray array_value(bool flag) const override { return read().array_value(flag); }
  FloatNDArray float_array_value(bool flag) const override {
    return read().float_array_value(flag);
  }
  octave::idx_vector index_vector(bool flag) const override { return read().index_vector(flag); }
  // Octave converts an operand in this way when its tables have no entry for it.
  type_conv_info numeric_conversion_function() const override {
    return {[](const octave_base_value& scalar) {
              return static_cast<const TracedScalar&>(scalar).read().clone();
            },
            value.type_id()};
  }

  octave_value value;
  int entry;

 private:
  int64 number_;
};

const TracedScalar* live_scalar(const octave_value& value) {
  const TracedScalar* scalar = TracedScalar::cast(value);
  return scalar != nullptr && scalar->live() ? scalar : nullptr;
}

octave_value held(const octave_base_value& value) {
  return {const_cast<octave_base_value*>(&value), true};
}

template <octave_value::binary_op op>
octave_value traced_binary(const octave_base_value& a, const octave_base_value& b) {
  return traced([](const octave_value_list& x) { return octave::binary_op(op, x(0), x(1)); },
                ovl(held(a), held(b)));
}

template <octave_value::unary_op op>
octave_value traced_unary(const octave_base_value& a) {
  return traced([](const octave_value_list& x) { return octave::unary_op(op, x(0)); },
                ovl(held(a)));
}

template <int change>
void traced_step(octave_base_value& a) {
  static_cast<TracedScalar&>(a).become(
      traced_binary<octave_value::op_add>(a, octave_value(change).get_rep()));
}

template <octave_value::binary_op... ops>
void install_binary(octave::type_info& types, int a, int b) {
  (types.install_binary_op(ops, a, b, traced_binary<ops>), ...);
}

template <octave_value::unary_op... ops>
void install_unary(octave::type_info& types) {
  (types.install_unary_op(ops, TracedScalar::type_number, traced_unary<ops>), ...);
}

// With a complex array, the rows for products and quotients take another way for these numbers.
bool is_ordinary_factor(const TracedScalar& scalar) {
  return scalar.iscomplex() ||
         scalar
             .with([](const octave_value& x) {
               return std::isfinite(x.double_value()) && std::isfinite(1 / x.double_value());
             })
             .is_true();
}

}  // namespace

void install_traced_scalars(octave::type_info& types) {
  using V = octave_value;
  TracedScalar::install(types);
  const int ours = TracedScalar::type_number;
  const auto install =
      install_binary<V::op_add, V::op_sub, V::op_mul, V::op_div, V::op_pow, V::op_ldiv, V::op_lt,
                     V::op_le, V::op_eq, V::op_ge, V::op_gt, V::op_ne, V::op_el_mul, V::op_el_div,
                     V::op_el_pow, V::op_el_ldiv, V::op_el_and, V::op_el_or>;
  install(types, ours, ours);
  for (const V& other : {V(true), V(1.0), V(1.0F), V(::Complex(0, 1)), V(FloatComplex(0, 1))}) {
    install(types, ours, other.type_id());
    install(types, other.type_id(), ours);
  }
  install_unary<V::op_not, V::op_uplus, V::op_uminus, V::op_transpose, V::op_hermitian>(types);
  types.install_non_const_unary_op(V::op_incr, ours, traced_step<1>);
  types.install_non_const_unary_op(V::op_decr, ours, traced_step<-1>);
}

Tracing::Tracing(Tape& tape, replay::Recorder& recorder) : tape_(tape), recorder_(recorder) {
  tracing = this;
  ++tracing_number;
}

Tracing::~Tracing() { tracing = nullptr; }

octave_value Tracing::add(const octave_value& value, bool varies, Tape::Formula formula,
                          std::vector<int> operands) {
  const int entry = tape_.add(value, std::move(formula), std::move(operands));
  if (varies && value.isfloat()) return octave_value(new TracedScalar(value, entry));
  guard(entry);
  return value;
}

int Tracing::entry_of(const octave_value& scalar) {
  const TracedScalar* live = live_scalar(scalar);
  return live != nullptr ? live->entry : tape_.add(untraced(scalar).storable_value());
}

Array Tracing::parameter(const octave_value& traced) {
  const int entry = entry_of(traced);
  if (!parameters_.contains(entry)) {
    const Type type = inexact_type(traced.is_single_type(), traced.iscomplex());
    parameters_.emplace(entry, recorder_.add_parameter(type, bits_of(untraced(traced))));
    tape_.parameters.push_back(entry);
  }
  return parameters_.at(entry);
}

octave_value traced(const Tape::Formula& formula, const octave_value_list& operands) {
  bool scalars = true;
  bool varies = false;
  for (int k = 0; k < operands.length(); ++k) {
    scalars = scalars && is_host_scalar(operands(k));
    varies = varies || live_scalar(operands(k)) != nullptr;
  }
  octave_value_list values = operands;
  for (int k = 0; k < values.length(); ++k)
    values(k) = scalars ? untraced(values(k)) : revealed(values(k));
  octave_value result = formula(values);
  if (!scalars || !varies) return result;
  if (!is_host_scalar(result))
    Device::abandon_recording("this use of a scalar", {}, Unrecorded::Cause::inspection);
  std::vector<int> entries(operands.length());
  for (int k = 0; k < operands.length(); ++k) entries[k] = tracing->entry_of(operands(k));
  return tracing->add(result, true, formula, std::move(entries));
}

octave_value untraced(const octave_value& value) {
  const TracedScalar* scalar = TracedScalar::cast(value);
  return scalar != nullptr ? scalar->value : value;
}

bool is_tracing() { return tracing != nullptr; }

octave_value revealed(const octave_value& value) {
  const TracedScalar* scalar = TracedScalar::cast(value);
  return scalar != nullptr ? scalar->read() : value;
}

Value operand_from_octave(const octave_value& value) {
  return live_scalar(value) != nullptr ? tracing->parameter(value) : from_octave(value);
}

Values operands_from_octave(const Function& function, const octave_value_list& inputs) {
  static const auto arithmetic = words(
      "plus minus times rdivide ldivide mtimes mrdivide mldivide lt le eq ge gt ne max min mod rem "
      "atan2 hypot");
  Values values;
  for (int k = 0; k < inputs.length(); ++k) {
    const TracedScalar* scalar = live_scalar(inputs(k));
    const GpuArray* other = inputs.length() == 2 ? GpuArray::cast(inputs(1 - k)) : nullptr;
    const bool passes =
        scalar != nullptr && other != nullptr && !other->issparse() &&
        (arithmetic.contains(function.name) || (function.name == "power" && k == 0)) &&
        (!is_complex(other->type()) || is_ordinary_factor(*scalar));
    values.push_back(passes ? operand_from_octave(inputs(k)) : from_octave(inputs(k)));
  }
  return values;
}

}  // namespace ottava::binding
