## Convolution over classes.

%!test
%! for type = all_types ()
%!   check_convn (random_array ([70 41], type{1}), randn (3, 4), "same");
%!   check_convn (randn (70, 41, "single"), random_array ([3 2], type{1}), "full");
%! endfor
%!test
%! for type = {"complex single", "complex double"}
%!   check_convn (random_array ([70 41], type{1}), random_array ([19 6], type{1}), "same");
%! endfor
## A real operand has no imaginary part to meet an Inf.
%!assert (gather (conv2 (gpuArray (complex (Inf, 1)), 2)), complex (Inf, 2))
