## Convolution over sizes and shapes, against the host.

## Even, non-square and oversized filters, on images that end inside a patch.
%!test
%! for taps = {[1 1], [2 5], [7 4], [13 1], [1 6], [33 2]}
%!   for image = {[1 1], [5 3], [131 70], [260 33]}
%!     for shape = {"full", "same", "valid"}
%!       check_convn (randn (image{1}, "single"), randn (taps{1}, "single"), shape{1});
%!     endfor
%!   endfor
%! endfor
%!test
%! for a = {[0 3], [3 0], [0 0], [2 3]}
%!   for f = {[0 3], [0 0], [4 1]}
%!     for shape = {"full", "same", "valid"}
%!       [x, y] = deal (ones (a{1}), ones (f{1}, "single"));
%!       assert (gather (conv2 (gpuArray (x), y, shape{1})), conv2 (x, y, shape{1}));
%!       assert (cudaconv (x, y, shape{1}), conv2 (x, y, shape{1}));
%!     endfor
%!   endfor
%! endfor
