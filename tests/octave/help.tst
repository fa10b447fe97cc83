## The example in each public function's help runs.

%!function run_example (code)
%!  evalc (code);
%!endfunction

%!test
%! package = fileparts (which ("cudaconv"));
%! for file = glob ({fullfile(package, "*.m"), fullfile(package, "+*", "*.m"), fullfile(package, "+*", "+*", "*.m")})'
%!   if (any (strfind (file{1}, "/+internal/")))
%!     continue;
%!   endif
%!   example = regexp (get_help_text_from_file (file{1}), 'Example:\n(.*?)(\n *\n|$)', "tokens", "once");
%!   assert (! isempty (example), "%s has no example", file{1});
%!   if (has_mexcuda ("nvcc") || ! endsWith (file{1}, "mexcuda.m"))
%!     run_example (example{1});
%!   endif
%! endfor

## The manual's table of functions is the code's.
%!test
%! root = fullfile (fileparts (which ("function_table")), "..", "..", "..");
%! assert (fileread (fullfile (root, "docs", "functions.md")), function_table ());

## A function that only Ottava supplies has help too.
%!assert (regexp (help ("pageinv"), "Ottava supplies.*Forms: \\w"))
%!assert (regexp (help ("minres"), "MINRES  The minimum.*preconditioners"))
%!error help ("no_such_function")

## Functions that Ottava wraps keep their help.
%!assert (numel (get_help_text ("randi")) > 100)
%!testif ; exist (built_in_docstrings_file (), "file")
%! assert (numel (get_help_text ("zeros")) > 100);
