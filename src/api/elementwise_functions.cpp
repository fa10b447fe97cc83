// Operators, casts and element-wise functions.
#include <algorithm>

#include "api/table.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "ops/elementwise.hpp"
#include "ops/matrix_product.hpp"

namespace ottava {
namespace {

using A = const Array&;
using Unary = std::function<Array(A)>;
using Binary = std::function<Array(A, A)>;

Function of_one(std::string name, const Unary& f) {
  return {std::move(name), Function::Kind::overload, 1, 1, 1, [=](const Arguments& in) -> Values {
            return {f(in.array(0))};
          }};
}

// `label` names it in the error for sizes that do not agree. More arguments are taken from the
// left.
Function of_two(const std::string& name, const Binary& f, const std::string& label = "",
                int most = 2) {
  return {name, Function::Kind::overload, 2, most, 1, [=](const Arguments& in) -> Values {
            Array result = in.array(0);
            for (int i = 1; i < in.size(); ++i) {
              if (!label.empty()) common_shape(label, result.shape(), in.shape(i));
              result = f(result, in.array(i));
            }
            return {result};
          }};
}

Array reciprocal(A a) { return number(a, 1) / a; }

Array matrix_product(A a, A b) {
  if (a.count() == 1 || b.count() == 1) return a * b;
  decline_unless(a.shape().rank() == 2 && b.shape().rank() == 2);
  return page_product(a, b);
}

Array not_logical(A a) {
  decline_unless(a.type() != Type::logical);
  return a;
}

Array in_class(A a, Type type) {
  if (type == Type::logical) return as_logical(a);
  return cast(a, is_inexact(type) ? inexact_type(is_single(type), is_complex(a.type())) : type);
}

Values cast_function(const Arguments& in) {
  if (in.size() == 2) {
    const std::optional<Type> type = type_named(in.text(1));
    decline_unless(type.has_value());
    return {in_class(in.array(0), *type)};
  }
  in.require(1, {"like"});
  Array result = in_class(in.array(0), in.type(2));
  if (is_complex(in.type(2))) result = cast(result, in.type(2)).marked_complex();
  return {in.get<Array>(2) != nullptr ? Value(result) : Value(result.gather())};
}

Values complex_function(const Arguments& in) {
  const Array re = in.array(0);
  if (in.size() == 1) return {cast(re, inexact_type(is_single(re.type()), true)).marked_complex()};
  decline_unless(re.shape() == in.shape(1) || re.count() == 1 || in.shape(1).count() == 1);
  return {real_pair(op_named<"MakeComplex">(), re, in.array(1)).marked_complex()};
}

Values bsxfun(const Arguments& in) {
  const auto* handle = in.get<FunctionName>(0);
  const std::string& name = handle != nullptr ? handle->name : in.text(0);
  constexpr std::array expanding{"plus", "minus", "times", "rdivide", "ldivide", "power", "max",
                                 "min",  "rem",   "mod",   "atan2",   "hypot",   "eq",    "ne",
                                 "lt",   "le",    "gt",    "ge",      "and",     "or",    "xor"};
  decline_unless(std::ranges::find(expanding, name) != expanding.end());
  return function_table().at(name).run(Arguments({in[1], in[2]}, 1));
}

void add_operators(std::vector<Function>& all) {
  constexpr int any = Function::any;
  const auto scalar_only = [](A scalar) -> A {
    decline_unless(scalar.count() == 1);
    return scalar;
  };
  all.insert(all.end(),
             {
                 of_one("uplus", [](A a) { return a.type() == Type::logical ? as_inexact(a) : a; }),
                 of_one("uminus", [](A a) { return -a; }),
                 of_one("not", [](A a) { return !a; }),
                 of_two(
                     "plus", [](A a, A b) { return a + b; }, "operator +", any),
                 of_two(
                     "minus", [](A a, A b) { return a - b; }, "operator -"),
                 of_two(
                     "times", [](A a, A b) { return a * b; }, "product", any),
                 of_two(
                     "rdivide", [](A a, A b) { return a / b; }, "quotient"),
                 of_two(
                     "ldivide", [](A a, A b) { return b / a; }, "quotient"),
                 of_two("power", power, "operator .^"),
                 of_two("mtimes", matrix_product, "", any),
                 of_two("mrdivide", [=](A a, A b) { return a / scalar_only(b); }),
                 of_two("mldivide", [=](A a, A b) { return b / scalar_only(a); }),
                 of_two("mpower", [=](A a, A b) { return power(scalar_only(a), scalar_only(b)); }),
                 of_two("eq", equal, "operator =="),
                 of_two(
                     "ne", [](A a, A b) { return !equal(a, b); }, "operator !="),
                 of_two("lt", less, "operator <"),
                 of_two("le", less_or_equal, "operator <="),
                 of_two(
                     "gt", [](A a, A b) { return less(b, a); }, "operator >"),
                 of_two(
                     "ge", [](A a, A b) { return less_or_equal(b, a); }, "operator >="),
                 of_two(
                     "and", [](A a, A b) { return a & b; }, "operator &", any),
                 of_two(
                     "or", [](A a, A b) { return a | b; }, "operator |", any),
                 of_two(
                     "xor", [](A a, A b) { return apply<"BitXor">(as_logical(a), as_logical(b)); },
                     "xor", any),
             });
}

void add_listed_operations(std::vector<Function>& all) {
  for (Operation operation = 0; operation < std::ssize(operations()); ++operation) {
    if (operations()[operation].family == Family::other) continue;
    all.push_back(of_one(lower_case(std::string(operations()[operation].name)),
                         std::bind_front(unary, operation)));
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
        of_one(std::string("a") + pair.first, [=](A a) { return unary(inverse, reciprocal(a)); }));
  }
  for (int type = 0; type <= static_cast<int>(Type::f64); ++type) {
    all.push_back(
        of_one(std::string(class_name(Type(type))), [=](A a) { return in_class(a, Type(type)); }));
  }
}

}  // namespace

std::vector<Function> elementwise_functions() {
  using enum Function::Kind;
  const auto real_of = [](A a, Operation operation) {
    decline_unless(!is_complex(a.type()));
    return unary(operation, a);
  };
  std::vector<Function> all{
      of_one("real", real),
      of_one("imag", imag),
      of_one("conj", conj),
      of_one("arg", std::bind_front(unary, op_named<"Angle">())),
      of_one("lgamma", std::bind_front(unary, op_named<"GammaLn">())),
      of_one("realsqrt", [=](A a) { return real_of(a, op_named<"Sqrt">()); }),
      of_one("reallog", [=](A a) { return real_of(a, op_named<"Log">()); }),
      of_one("pow2", [](A a) { return power(number(a, 2), a); }),
      of_one("bitcmp", bit_complement),
      of_two("mod", std::bind_front(left_over, op_named<"Mod">()), "mod"),
      of_two("rem", std::bind_front(left_over, op_named<"Rem">()), "rem"),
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
      of_two("bitshift", bit_shift),
      {"cast", overload, 2, 3, 1, cast_function},
      {"complex", overload, 1, 2, 1, complex_function},
      {"bsxfun", overload, 3, 3, 1, bsxfun},
  };
  add_operators(all);
  add_listed_operations(all);
  return all;
}

}  // namespace ottava
