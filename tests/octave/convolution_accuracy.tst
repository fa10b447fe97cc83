## The accuracy promise, on inputs that break plain summation.

## A running sum would drop every tap after the first.
%!test
%! for taps = {[12 13], [15 15], [31 31], [3000 1], [70 70]}
%!   f = repmat (single (2^-24), taps{1});  f(end) = 1;
%!   check_convn (ones (taps{1} + [9 0], "single"), f, "valid");
%! endfor
%!test check_convn (ones (20, 20, 20, "single"), repmat (single (0.1), 15, 15, 15), "same");
%!test
%! f = repmat (2^-53, 1, 6000);  f(end) = 1;
%! assert (gather (conv2 (gpuArray (ones (1, 6000)), f, "valid")), 1 + 5999 * 2^-53, 1e-13);

## Padding contributes nothing, whatever the taps.
%!test
%! for bad = [NaN Inf -Inf]
%!   for taps = {[3 3], [40 5]}
%!     f = 1 + rand (taps{1});  f(1) = bad;
%!     check_convn (1 + rand (300, 80), f, "full");
%!   endfor
%! endfor
%!test
%! a = 1 + rand (150, 90);  a([7 5000 9000]) = [Inf NaN -Inf];
%! check_convn (a, 1 + rand (5, 6), "same");
%! check_convn (single (a), 1 + rand (75, 66), "same");
