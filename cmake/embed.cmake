# Writes OUTPUT, a C++ file that holds the text of FILES for the run-time compiler.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${name} text)
  string(APPEND entries "    {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"backend/cuda/compiler.hpp\"

std::span<const ottava::cuda::EmbeddedFile> ottava::cuda::embedded_files() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
