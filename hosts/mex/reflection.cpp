#include "reflection.hpp"

#include "core/error.hpp"
#include "host.hpp"
#include "user_cuda/source/source.hpp"

namespace ottava::mex {
namespace {

namespace fs = std::filesystem;
using arrayfun::Target;
using Origin = Target::Origin;

#ifdef HAVE_OCTAVE
constexpr auto dialect = arrayfun::Dialect::octave;
#else
constexpr auto dialect = arrayfun::Dialect::matlab;
#endif

std::string text_in(const mxArray* value, const char* field) {
  const mxArray* text = field_of(value, field);
  return text != nullptr && mxIsChar(text) ? text_of(text) : "";
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

// The host only lends its arrays until the call ends.
Value owned_value(const mxArray* value) {
  const Value read = from_mex(value);
  const auto* lent = std::get_if<HostArray>(&read);
  return lent != nullptr ? copy_of(*lent) : read;
}

class MexObject final : public arrayfun::Object {
 public:
  MexObject(Reflection& reflection, const mxArray* value)
      : reflection_(reflection), value_(value) {}

  [[nodiscard]] Category category() const override {
    if (field_of(value_, function_field) != nullptr) return Category::function;
    if (mxIsChar(value_)) return Category::text;
    if (mxIsStruct(value_) && !handle_in(value_)) return Category::structure;
    const Value read = from_mex(value_);
    return std::holds_alternative<Array>(read) || std::holds_alternative<HostArray>(read)
               ? Category::array
               : Category::other;
  }
  [[nodiscard]] std::string class_name() const override {
    if (is_sparse(from_mex(value_))) return "sparse array";
    return handle_in(value_) ? "object" : class_name_of(value_);
  }
  [[nodiscard]] Value value() const override { return owned_value(value_); }
  [[nodiscard]] std::unique_ptr<Object> member(const std::string& name) const override {
    const bool is_function = category() == Category::function;
    if (field_of(is_function ? field_of(value_, "Captured") : value_, name.c_str()) == nullptr)
      return nullptr;
    const mxArray* found =
        call_host("ottava.internal.member",
                  {is_function ? field_of(value_, "Handle") : value_, to_mex(name)});
    return found != nullptr ? reflection_.object(found) : nullptr;
  }
  [[nodiscard]] Target target() const override { return reflection_.target_of(value_); }

 private:
  Reflection& reflection_;
  const mxArray* value_;
};

Value ask_host(const std::string& name, const Values& arguments) {
  std::vector<const mxArray*> given;
  for (const Value& argument : arguments) given.push_back(to_mex(argument));
  const mxArray* answer = call_host(name.c_str(), given);
  if (answer == nullptr)
    fail(id::unsupported, "'{}' is undefined, or does not take these arguments", name);
  return owned_value(answer);
}

}  // namespace

Target ParsedCode::find(const std::string& name) {
  const int position = file_ ? file_->parsed.find(name, position_) : -1;
  if (position >= 0) return reflection_.in_file(file_, position, name, origin_);
  return reflection_.find(name, file_ ? file_->path : "");
}

std::unique_ptr<arrayfun::Object> Reflection::object(const mxArray* value) {
  return std::make_unique<MexObject>(*this, value);
}

// Parsing takes far longer than reading, so the last few files are kept while their text stays.
std::shared_ptr<const SourceFile> Reflection::read(const std::string& path) {
  constexpr std::size_t most_kept_bytes = 1 << 20;
  static auto& kept = *new std::map<std::string, std::shared_ptr<const SourceFile>>;
  std::shared_ptr<const SourceFile>& file = files_[path];
  if (file) return file;
  std::error_code ignored;
  sources[path] = fs::last_write_time(path, ignored);
  std::string text = read_text(path, arrayfun::max_file_bytes);
  if (const auto found = kept.find(path); found != kept.end() && found->second->text == text)
    return file = found->second;
  arrayfun::ParsedFile parsed = arrayfun::parse_file(text, path, dialect);
  file = std::make_shared<SourceFile>(SourceFile{path, std::move(text), std::move(parsed)});
  std::size_t bytes = 0;
  for (const auto& [name, each] : kept) bytes += each->text.size();
  if (bytes > most_kept_bytes) kept.clear();
  return kept[path] = file;
}

Target Reflection::in_file(const std::shared_ptr<const SourceFile>& file, int position,
                           const std::string& name, Origin origin) {
  std::unique_ptr<ParsedCode>& code = codes_[{file.get(), position}];
  if (!code) code = std::make_unique<ParsedCode>(*this, file, position, origin);
  return {name, origin, code.get()};
}

Target Reflection::main_of(const std::string& path, const std::string& name, Origin origin) {
  if (!path.ends_with(".m") || !is_file(path)) return {name, origin};
  const std::shared_ptr<const SourceFile> file = read(path);
  return file->parsed.has_main ? in_file(file, 0, name, origin) : Target{name, origin};
}

Target Reflection::find(const std::string& name, const std::string& caller) {
  fs::path folder = fs::path(caller).parent_path();
  if (!folder.empty() && folder.filename() != "private") folder /= "private";
  const auto [entry, is_new] = found_.try_emplace({name, folder}, Target{name});
  if (!is_new) return entry->second;
  // MATLAB prefers a MEX file to a live function, that to P-code, and that to the source.
  std::string hidden;
  for (const char* ending : {".mexa64", ".mex", ".mlx", ".p", ".m"}) {
    if (hidden.empty() && !folder.empty() && is_file(folder / (name + ending)))
      hidden = folder / (name + ending);
  }
  const mxArray* found = call_host("ottava.internal.find_function", {to_mex(name), to_mex(hidden)});
  const std::string origin = found != nullptr ? text_in(found, "Origin") : "";
  if (origin.empty()) return entry->second;
  return entry->second = main_of(text_in(found, "File"), name,
                                 origin == "user" ? Origin::user : Origin::library);
}

Target Reflection::target_of(const mxArray* details) {
  const std::string text = text_in(details, "Text");
  const std::string type = text_in(details, "Type");
  const std::string path = text_in(details, "File");
  const bool has_source = path.ends_with(".m") && is_file(path);
  if (type == "anonymous") {
    std::unique_ptr<ParsedCode>& code = codes_[{details, -1}];
    // MATLAB may put a mark before the text.
    if (!code) {
      code = std::make_unique<ParsedCode>(
          *this, has_source ? read(path) : nullptr, -1, Origin::user,
          arrayfun::parse_anonymous(text.substr(std::min(text.find('@'), text.size())), dialect));
    }
    return {text, Origin::user, code.get(), true};
  }
  if (type != "nested" && type != "scopedfunction") {
    // The handle keeps the file that it was made from, even if that has left the path.
    const Target current = find(text, "");
    const bool moved = has_source && current.origin != Origin::library;
    return moved ? main_of(path, text, Origin::user) : current;
  }
  if (!has_source) return {text, Origin::user};
  // A nested function's name may come after those of the functions around it, with slashes.
  const std::shared_ptr<const SourceFile> file = read(path);
  const auto& functions = file->parsed.functions;
  for (int k = 0; k < std::ssize(functions); ++k) {
    std::string full = "/" + functions[k].definition.name;
    for (int outer = functions[k].parent; outer >= 0; outer = functions[outer].parent)
      full.insert(0, "/" + functions[outer].definition.name);
    if (full.ends_with("/" + text) && (functions[k].parent >= 0) == (type == "nested")) {
      Target target = in_file(file, k, text, Origin::user);
      target.is_closure = type == "nested";
      return target;
    }
  }
  return {text};
}

Values compiled_arrayfun(const Arguments& in) {
  const auto* function = in.get<FunctionName>(0);
  if (function == nullptr) in.reject(0, "a function handle or a function's name");
  Reflection reflection;
  return arrayfun::compile_and_run(reflection.object(static_cast<const mxArray*>(function->handle)),
                                   in, ask_host);
}

}  // namespace ottava::mex
