## conv, filter2, the separable form, stacks and many dimensions.

%!test
%! for a = {[1 9], [9 1], [1 1]}
%!   for b = {[1 3], [3 1], [1 9], [12 1]}
%!     for shape = {"full", "same", "valid"}
%!       [x, y] = deal (randi (9, a{1}), randi (9, b{1}));
%!       assert (gather (conv (gpuArray (x), y, shape{1})), conv (x, y, shape{1}));
%!     endfor
%!   endfor
%! endfor
%!test
%! a = randi (9, 40, 30);  f = complex (randi (9, 4, 3), randi (9, 4, 3));
%! assert (gather (filter2 (f, gpuArray (a))), filter2 (f, a));
%! assert (gather (filter2 (gpuArray (f), a, "FULL")), filter2 (f, a, "full"));
%!test
%! a = randi (9, 40, 30);
%! for sizes = [3 4; 10 9; 41 2]'
%!   [u, v] = deal (randi (9, 1, sizes(1)), randi (9, sizes(2), 1));
%!   assert (gather (conv2 (gpuArray (u), v, a)), conv2 (u, v, a));
%!   for shape = {"same", "valid"}
%!     assert (gather (conv2 (u, v, gpuArray (a), shape{1})), conv2 (u, v, a, shape{1}));
%!   endfor
%! endfor
%!test
%! a = randn (20, 11, 3, 2);  f = randn (4, 3);
%! assert_convolution (cudaconv (a, f), a, f, "same");
%! assert (isgpuarray (cudaconv (a, gpuArray (f), "valid")));
%! assert (! isgpuarray (cudaconv (a, f)));
%!test
%! for sizes = {[20 9 7], [3 2 4]; [6 5], [3 2 3]; [1 20 1 9], [1 3 1 2]; [5 4 3 4 3], [3 2 2 1 3]}'
%!   for shape = {"full", "same", "valid"}
%!     check_convn (randn (sizes{1}), randn (sizes{2}), shape{1});
%!   endfor
%! endfor

%!error <conv2: argument 1 must be a vector or a matrix, got a 2x2x2 double gpuArray>
%! conv2 (gpuArray (ones (2, 2, 2)), 1);
%!error <argument 3 must be 'full', 'same' or 'valid', got 'middle'> cudaconv (1, 1, "middle")
%!error <dimensions longer than 1> convn (gpuArray (1), ones (2 * ones (1, 13)))
%!test
%! g = gpuArray (ones (3));  before = counter ("BytesInUse");
%! for bad = {@() conv2(g), @() conv2(g, 1, 1, 1, 1), @() conv2(g, g, g), @() conv2(g, "ab"), ...
%!            @() conv2(1, 1, g, 1), @() conv(g, 1), @() convn(1, g, {}), @() filter2(g, struct ()), ...
%!            @() cudaconv(g, ones (2, 2, 2)), @() cudaconv(sparse (1), g), @() cudaconv(g, @sin), ...
%!            @() nthargout(2, @conv2, g, g)}
%!   [id, message] = error_id (bad{1});
%!   assert (strcmp (id, "ottava:badArgument") || any (strfind (message, "outputs")), message);
%! endfor
%! assert (counter ("BytesInUse"), before);
%! assert (gather (g), ones (3));
