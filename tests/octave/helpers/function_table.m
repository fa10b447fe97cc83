## The text of docs/functions.md.
function text = function_table ()
  text = ["# Functions that run on the device\n\n" ...
          "Generated from the code; [Development](development.md) says how. Operators, indexing and\n" ...
          "assignment run there too, and so do `cudaconv`, `pagemtimes` and `pagefun`. Any other function\n" ...
          "[runs on the host](arrays.md#what-runs-where).\n\n| Family | Functions |\n|---|---|\n"];
  for [names, family] = ottava_gateway ("functions")
    text = [text, sprintf("| %s | `%s` |\n", family, strjoin (names(:)', "`, `"))];
  endfor
endfunction
