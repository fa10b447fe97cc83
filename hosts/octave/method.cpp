#include "method.hpp"

#include "convert.hpp"

namespace ottava::binding {
namespace {

class Method final : public octave_function {
 public:
  Method(const std::string& name, std::string class_name, Body body)
      : octave_function(name), class_name_(std::move(class_name)), body_(std::move(body)) {
    lock();
  }

  octave_function* function_value(bool /*silent*/) override { return this; }
  bool handles_dispatch_class(const std::string& name) const override {
    return name == class_name_;
  }
  // Without this, a handle such as @median does not find the method.
  bool is_legacy_method(const std::string& name) const override {
    return name.empty() || name == class_name_;
  }

  octave_value_list execute(octave::tree_evaluator& /*evaluator*/, int outputs,
                            const octave_value_list& inputs) override {
    return guarded([&] { return body_(inputs, outputs); });
  }

 private:
  std::string class_name_;
  Body body_;
};

}  // namespace

// Octave has no call that adds a method, but it caches as one any built-in function that claims
// the class. So ours takes the built-in's place just long enough to be found.
void install_method(octave::interpreter& interpreter, const std::string& name,
                    const std::string& class_name, Body body) {
  octave::symbol_table& symbols = interpreter.get_symbol_table();
  const octave_value previous = symbols.find_built_in_function(name);
  symbols.install_built_in_function(name,
                                    octave_value(new Method(name, class_name, std::move(body))));
  symbols.find_method(name, class_name);
  symbols.install_built_in_function(name, previous);
}

}  // namespace ottava::binding
