// This file adds operators, casts and element-wise functions to the function table.
#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/elementwise/narrowing.hpp"
#include "features/elementwise/undecided.hpp"
#include "features/linear_algebra/diagonal.hpp"
#include "features/linear_algebra/matrix_product.hpp"
#include "features/linear_algebra/solve.hpp"
#include "features/reductions/reduction.hpp"
#include "functions/host_release.hpp"
#include "functions/table.hpp"

namespace ottava {
namespace {

using A = const Array&;
using Unary = std::function<Array(A)>;
using Binary = std::function<Array(A, A)>;

Function of_one(std::string name, const Unary& f) {
  return {.name = std::move(name),
          .traits = {.elementwise = true},
          .forms = "One array",
          .run = [=](const Arguments& in) -> Values { return {f(in.array(0))}; }};
}

// `label` names the function in the error for sizes that do not agree. More arguments are taken
// from the left.
Function of_two(const std::string& name, const Binary& f, const std::string& label = "",
                int most = 2) {
  return {.name = name,
          .inputs = {2, most},
          .traits = {.elementwise = true},
          .forms = "Two arrays, whose sizes expand",
          .run = [=](const Arguments& in) -> Values {
            Array result = in.array(0);
            for (int i = 1; i < in.size(); ++i) {
              if (!label.empty()) common_shape(label, result.shape(), in.shape(i));
              result = f(result, in.array(i));
            }
            return {result};
          }};
}

// MATLAB compares the real parts of complex numbers, and Octave their sizes and then their angles.
Binary ordering(const Binary& f) {
  const auto real_part = [](A x) { return is_complex(x.type()) ? real(x) : x; };
  return [=](A a, A b) {
    return is_matlab() ? f(real_part(a), real_part(b)) : with_narrowing(f, a, b);
  };
}

// Real factors leave an inverse transform undecided.
Array scaled(A a, A factor, Array (*f)(A, A)) {
  const bool keeps_type = factor.type() == Type::f64 || factor.type() == real_type(a.type());
  if (!keeps_type || common_shape("product", a.shape(), factor.shape()) != a.shape())
    return f(decided(a), decided(factor));
  return linear_map(a, a.shape(), [=](A x) { return f(x, factor); });
}

// Inf times a zero imaginary part would be NaN. Looking for that in every product would cost more
// than the product, so only a scalar that is known to be such a number prompts the look.
Array product(A a, A b) {
  if (is_undecided(a)) return scaled(a, b, product);
  if (is_undecided(b)) return scaled(b, a, [](A x, A y) { return product(y, x); });
  const auto multiply = [](A x, A y) { return x * y; };
  const bool unbounded =
      !std::isfinite(real_constant(a).value_or(0)) || !std::isfinite(real_constant(b).value_or(0));
  return unbounded ? with_narrowing(multiply, a, b) : a * b;
}

Array quotient(A a, A b) {
  if (is_undecided(b)) return quotient(a, decided(b));
  if (is_undecided(a)) return scaled(a, b, quotient);
  const auto divide = [](A x, A y) { return x / y; };
  const bool unbounded = b.may_narrow() || !std::isfinite(1 / real_constant(b).value_or(1));
  return unbounded ? with_narrowing(divide, a, b) : a / b;
}

Array raised(A a, A b) {
  const std::optional<double> exponent = real_constant(b);
  if (exponent == -1 && a.may_narrow()) return quotient(number(a, 1), a);
  return power(exponent && *exponent == std::trunc(*exponent) ? a : above_branch_cut(a), b);
}

Array listed(Operation operation, A a) {
  if (operation == op_named<"Abs">()) return abs_of_undecided(a);
  constexpr std::array cut_along_real_axis{"Sqrt", "Log",  "Log2",  "Log10", "Log1p",
                                           "Asin", "Acos", "Acosh", "Atanh", "Angle"};
  const bool cut =
      a.may_narrow() && std::ranges::count(cut_along_real_axis, operations()[operation].name) > 0;
  return unary(operation, cut ? above_branch_cut(a) : a);
}

Array shifted(A a, A count) {
  decline_unless(
      count.count() == 1 || !is_inexact(count.type()) || identical(count, apply<"Fix">(count)),
      "a shift is not whole");
  return bit_shift(a, count);
}

Array reciprocal(A a) { return quotient(number(a, 1), a); }

// From Octave 11 on, a diagonal matrix becomes full if its zeros would not stay zero.
Array scaled_matrix(A matrix, const Unary& scale) {
  const bool fills = matrix.known_diagonal() != nullptr && host_release >= HostRelease::octave11 &&
                     any_true(isnan(scale(number(matrix, 0))));
  return fills ? scale(matrix) : keeping_diagonal(matrix, scale);
}

Array matrix_product(A a, A b) {
  if (b.count() == 1) return scaled_matrix(a, [&](A x) { return product(x, b); });
  if (a.count() == 1) return scaled_matrix(b, [&](A x) { return product(a, x); });
  decline_unless(a.shape().rank() == 2 && b.shape().rank() == 2,
                 "an array has more than two dimensions");
  const bool is_diagonal = (a.known_diagonal() != nullptr || b.known_diagonal() != nullptr) &&
                           a.shape()[1] == b.shape()[0] && !is_integer(a.type()) &&
                           !is_integer(b.type());
  return (is_diagonal ? diagonal_product : page_product)(decided(a), decided(b));
}

Array matrix_quotient(A a, A b) {
  if (b.count() == 1) return scaled_matrix(a, [&](A x) { return quotient(x, b); });
  return transposed_matrix(
      left_divide(transposed_matrix(decided(b)), transposed_matrix(decided(a))));
}

Array not_logical(A a) {
  decline_unless(a.type() != Type::logical, "it does not take this class");
  return a;
}

Array in_class(A a, Type type) {
  if (type == Type::logical) return as_logical(a);
  return cast(a, is_inexact(type) ? inexact_type(is_single(type), is_complex(a.type())) : type);
}

Values cast_function(const Arguments& in) {
  if (in.size() == 2) {
    if (in.text(1) == "gpuArray") return {in.array(0)};
    const std::optional<Type> type = type_named(in.text(1));
    decline_unless(type.has_value(), "the class is not numeric or logical");
    return {in_class(in.array(0), *type)};
  }
  in.require(1, {"like"});
  Array result = in_class(in.array(0), in.type(2));
  if (is_complex(in.type(2))) result = cast(result, in.type(2)).marked_complex();
  return {in.get<Array>(2) != nullptr ? Value(result) : Value(result.gather())};
}

Values complex_function(const Arguments& in) {
  const Array re = in.array(0);
  decline_unless(!is_matlab() || !(is_integer(re.type()) || is_integer(in.type(in.size() - 1))),
                 "a gpuArray holds no complex integers");
  if (in.size() == 1) return {cast(re, inexact_type(is_single(re.type()), true)).marked_complex()};
  decline_unless(re.shape() == in.shape(1) || re.count() == 1 || in.shape(1).count() == 1,
                 "the sizes do not agree");
  return {real_pair(op_named<"MakeComplex">(), re, in.array(1)).marked_complex()};
}

Values round_function(const Arguments& in) {
  const Array a = in.array(0);
  if (in.size() == 1) return {unary(op_named<"Round">(), a)};
  const bool significant = in.size() == 3 && in.choice(2, {"decimals", "significant"}) == 1;
  const auto digits = static_cast<double>(in.integer(1));
  if (significant && digits < 1) in.reject(1, "a positive number of digits");
  const auto rounded = [&](A part) {
    const Array x = cast(part, Type::f64);
    Array places = number(a, digits);
    Array scale = number(a, std::pow(10.0, std::abs(digits)));
    if (significant) {
      places = places - apply<"Floor">(apply<"Log10">(abs(x))) - number(a, 1);
      scale = apply<"Round">(power(number(a, 10), abs(places)));
    }
    // Dividing by a power of ten is exact where multiplying by its reciprocal is not.
    const Array coarse = less(places, number(a, 0));
    const Array whole = apply<"Round">(select(coarse, x / scale, x * scale));
    const Array result =
        select(coarse, select(cast(whole, Type::logical), whole * scale, whole), whole / scale);
    return select(apply<"IsFinite">(whole), result, real(part));
  };
  return {is_complex(a.type()) ? apply<"MakeComplex">(rounded(real(a)), rounded(imag(a)))
                               : rounded(a)};
}

Values eps_function(const Arguments& in) {
  if (in.size() == 2) in.require(0, {"like"});
  const Type type = in.type(in.size() - 1);
  decline_unless(is_inexact(type), "it does not take this class");
  // Octave takes the real part of a complex double, and refuses a complex single.
  decline_unless(in.size() == 2 || type != Type::c32, "the array is complex single");
  const Array a = in.size() == 2 ? filled(in.device(), real_type(type), {1, 1}, 1) : in.array(0);
  return {apply<"Eps">(real(a))};
}

Values bsxfun(const Arguments& in) {
  const auto* handle = in.get<FunctionName>(0);
  const std::string& name = handle != nullptr ? handle->name : in.text(0);
  constexpr std::array expanding{"plus", "minus", "times", "rdivide", "ldivide", "power", "max",
                                 "min",  "rem",   "mod",   "atan2",   "hypot",   "eq",    "ne",
                                 "lt",   "le",    "gt",    "ge",      "and",     "or",    "xor"};
  decline_unless(std::ranges::find(expanding, name) != expanding.end() &&
                     expand_together(in.shape(1), in.shape(2)),
                 "the function is not one of the element-wise ones, or the sizes do not agree");
  return function_table().at(name).run(Arguments({in[1], in[2]}, 1));
}

Rows operator_rows() {
  constexpr int any = Function::any;
  const auto scalar_only = [](A scalar) -> A {
    decline_unless(scalar.count() == 1, "an operand is not a scalar");
    return scalar;
  };
  Rows all{
      of_one("uplus", [](A a) { return a.type() == Type::logical ? as_inexact(a) : a; }),
      of_one("uminus", [](A a) { return keeping_diagonal(a, [](A x) { return -x; }); }),
      of_one("not", [](A a) { return !a; }),
      of_two(
          "plus", [](A a, A b) { return a + b; }, "operator +", any),
      of_two(
          "minus", [](A a, A b) { return a - b; }, "operator -"),
      of_two("times", product, "product", any),
      of_two("rdivide", quotient, "quotient"),
      of_two(
          "ldivide", [](A a, A b) { return quotient(b, a); }, "quotient"),
      of_two("power", raised, "operator .^"),
      of_two("mtimes", matrix_product, "", any),
      of_two("mrdivide", matrix_quotient),
      of_two("mldivide",
             [](A a, A b) { return a.count() == 1 ? matrix_quotient(b, a) : left_divide(a, b); }),
      of_two("mpower", [=](A a, A b) { return raised(scalar_only(a), scalar_only(b)); }),
      of_two(
          "eq", [](A a, A b) { return equal(a, b); }, "operator =="),
      of_two(
          "ne", [](A a, A b) { return !equal(a, b); }, "operator !="),
      of_two("lt", ordering([](A a, A b) { return less(a, b); }), "operator <"),
      of_two("le", ordering(less_or_equal), "operator <="),
      of_two("gt", ordering([](A a, A b) { return less(b, a); }), "operator >"),
      of_two("ge", ordering([](A a, A b) { return less_or_equal(b, a); }), "operator >="),
      of_two(
          "and", [](A a, A b) { return a & b; }, "operator &", any),
      of_two(
          "or", [](A a, A b) { return a | b; }, "operator |", any),
      of_two(
          "xor",
          [](A a, A b) {
            decline_unless(expand_together(a.shape(), b.shape()), "the sizes do not agree");
            return apply<"BitXor">(as_logical(a), as_logical(b));
          },
          "", any),
  };
  for (Function& row : all) {
    row.traits.is_operator = row.name != "xor";
    row.traits.takes_undecided = among(row.name, {"times", "mtimes", "rdivide", "mrdivide"});
    if (!among(row.name, {"mtimes", "mrdivide", "mldivide", "mpower"})) continue;
    row.traits.inspects_data = true;
    row.heading = "Linear algebra";
    row.forms = row.name == "mpower" ? "Scalars" : "Matrices, or a scalar and any array";
  }
  return all;
}

void add_listed_operations(Rows& all) {
  for (Operation operation = 0; operation < std::ssize(operations()); ++operation) {
    if (operations()[operation].family == Family::other || operation == op_named<"Round">())
      continue;
    all.push_back(of_one(lower_case(std::string(operations()[operation].name)),
                         std::bind_front(listed, operation)));
  }
  for (const auto& pair : {std::pair{"sec", "Cos"},
                           {"csc", "Sin"},
                           {"cot", "Tan"},
                           {"sech", "Cosh"},
                           {"csch", "Sinh"},
                           {"coth", "Tanh"}}) {
    const Operation direct = operation_named(pair.second);
    const Operation inverse = operation_named("A" + lower_case(pair.second));
    all.push_back(of_one(pair.first, [=](A a) { return reciprocal(unary(direct, a)); }));
    all.push_back(
        of_one(std::string("a") + pair.first, [=](A a) { return listed(inverse, reciprocal(a)); }));
  }
  for (int type = 0; type <= static_cast<int>(Type::f64); ++type) {
    all.push_back(
        of_one(std::string(class_name(Type(type))), [=](A a) { return in_class(a, Type(type)); }));
    all.back().heading = "Classes";
  }
}

Rows elementwise_rows() {
  const auto real_of = [](A a, Operation operation) {
    decline_unless(!is_complex(a.type()), "the array is complex");
    return unary(operation, a);
  };
  Rows all{
      of_one("real", real_of_undecided),
      of_one("imag", imag),
      of_one("conj", conj),
      of_one("arg", std::bind_front(listed, op_named<"Angle">())),
      of_one("lgamma", std::bind_front(unary, op_named<"GammaLn">())),
      of_one("realsqrt", [=](A a) { return real_of(a, op_named<"Sqrt">()); }),
      of_one("reallog", [=](A a) { return real_of(a, op_named<"Log">()); }),
      of_one("pow2", [](A a) { return power(number(a, 2), a); }),
      of_one("bitcmp", bit_complement),
      of_two("mod", std::bind_front(remainder_of, op_named<"Mod">()), "mod"),
      of_two("rem", std::bind_front(remainder_of, op_named<"Rem">()), "rem"),
      of_two(
          "atan2",
          [](A a, A b) { return real_pair(op_named<"Atan2">(), not_logical(a), not_logical(b)); },
          "atan2"),
      of_two(
          "hypot",
          [](A a, A b) {
            const auto size = [](A x) { return is_complex(x.type()) ? abs(x) : not_logical(x); };
            return real_pair(op_named<"Hypot">(), size(a), size(b));
          },
          "hypot", Function::any),
      of_two("bitand", std::bind_front(bitwise, op_named<"BitAnd">())),
      of_two("bitor", std::bind_front(bitwise, op_named<"BitOr">())),
      of_two("bitxor", std::bind_front(bitwise, op_named<"BitXor">())),
      of_two("bitshift", shifted),
      {.name = "round",
       .inputs = {1, 3},
       .traits = {.elementwise = true},
       .forms = "To a whole number, or to N decimals or 'significant' digits",
       .run = round_function},
      {.name = "eps",
       .inputs = {1, 2},
       .traits = {.elementwise = true},
       .forms = "eps(X) and eps('like', X)",
       .run = eps_function},
      {.name = "cast",
       .inputs = {2, 3},
       .traits = {.keeps_complex = true},
       .heading = "Classes",
       .forms = "To a class, to 'gpuArray', or 'like' an example",
       .run = cast_function},
      {.name = "complex",
       .inputs = {1, 2},
       .traits = {.elementwise = true, .keeps_complex = true},
       .heading = "Classes",
       .forms = "From one real array or two",
       .run = complex_function},
      {.name = "bsxfun",
       .inputs = {3},
       .forms = "With an operator, max, min, mod, rem, atan2 or hypot",
       .run = bsxfun},
  };
  add_listed_operations(all);
  for (Function& row : all) row.traits.takes_undecided = among(row.name, {"real", "abs"});
  return all;
}

const Feature operator_feature("Operators", operator_rows);
const Feature elementwise_feature("Element-wise functions", elementwise_rows);

}  // namespace
}  // namespace ottava
