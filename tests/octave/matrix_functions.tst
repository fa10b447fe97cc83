## The functions that rest on factorisations, and diagonal matrices.

%!test
%! for type = float_types ()
%!   for shape = [6 6 6; 9 4 4; 4 9 2; 7 7 3]'
%!     a = conditioned_matrix (shape(1), shape(2), type{1}, 10, shape(3));
%!     same_as_host (@rank, {a});
%!     same_as_host (@norm, {a}, "norm", 32);
%!     same_as_host (@pinv, {a}, "norm", 1e3);
%!     same_as_host (@(a) pinv (a, 0.3), {a}, "norm", 1e3);
%!     for f = {@null, @orth}
%!       [got, want] = deal (on_device (f{1}, a), f{1} (a));
%!       assert (size (got), size (want));
%!       assert_residual (got * got', want * want', 10);
%!     endfor
%!   endfor
%! endfor

%!test
%! for type = float_types ()
%!   a = conditioned_matrix (8, 8, type{1});
%!   for p = {1, 2, Inf, "fro"}
%!     same_as_host (@(a) cond (a, p{1}), {a}, "norm", 300);
%!   endfor
%!   for power = [0 1 2 13 -3]
%!     same_as_host (@(a) a ^ power, {a}, "norm", 1e3);
%!   endfor
%!   same_as_host (@(a) (a' * a) ^ 0.5, {a}, "norm", 1e3);
%!   same_as_host (@(a) 2 ^ a, {a}, "norm", 1e3);
%!   for scale = [1e-3 1 40]
%!     assert_residual (on_device (@expm, scale * a), expm (double (scale * a)), 30 * norm (expm (double (scale * a)), 1));
%!   endfor
%! endfor
%!assert (on_device (@expm, [0 pi; -pi 0]), -eye (2), 1e-14)
%!assert (on_device (@expm, [-900 0; 1 -1]), [0 0; exp(-1) / 899, exp(-1)], 1e-13)

%!test
%! x = linspace (0, 3, 40);
%! y = sin (x);
%! same_as_host (@(x, y) polyfit (x, y, 4), {x, y}, "norm", 1e4);
%! [p, fit, mu] = polyfit (gpuArray (x), y, 3);
%! [want_p, want_fit, want_mu] = polyfit (x, y, 3);
%! assert (gather ([p, mu(:)', fit.normr, fit.df]), [want_p, want_mu(:)', want_fit.normr, want_fit.df], 1e-12);
%! assert (gather (fit.C), inv (vander ((x - want_mu(1)) / want_mu(2), 4)' * vander ((x - want_mu(1)) / want_mu(2), 4)), 1e-12);

%!test
%! a = complex (randn (4), randn (4));
%! for x = {a, a + a', a + a.', a - a', real(a) + real(a)', a(1:3, :), a + a' + 1e-9 * a, [], [1 NaN; NaN 1]}
%!   for options = {{}, {"skew"}, {1e-6}}
%!     assert (issymmetric (gpuArray (x{1}), options{1}{:}), issymmetric (x{1}, options{1}{:}));
%!     assert (ishermitian (gpuArray (x{1}), options{1}{:}), ishermitian (x{1}, options{1}{:}));
%!   endfor
%! endfor

## A diagonal matrix's zeros meet no Inf or NaN, through scaling, transposes and products.
%!test
%! [w, x] = deal ([2; 0; -4], [1 NaN 2; Inf 3 4; 5 6 7]);
%! for f = {@(w, x) diag(w) * x, @(w, x) x * diag(w), @(w, x) diag(w) \ x, @(w, x) x / diag(w), ...
%!          @(w, x) (2 * diag (w))' * x, @(w, x) diag(w) * diag(w) * x, @(w, x) inv(diag (w + 1)) * x, ...
%!          @(w, x) diag(w) + x, @(w, x) eye(2, 3) * x + w(1), @(w, x) -diag(w) / 2 * x}
%!   same_as_host (f{1}, {w, x}, "zeros", "either", "ulps", 1);
%! endfor
## A diagonal matrix that has been written to is a full one.
%!test
%! d = diag (gpuArray ([1 2 3]));
%! copy = d;
%! d(1, 3) = 5;
%! assert (gather ([d, copy] * ones (6, 1)), [7; 4; 6]);
%! assert (gather ([d * ones(3, 1), copy * ones(3, 1)]), [6 1; 2 2; 3 3]);
%! copy += 1;
%! assert (gather (copy * ones (3, 1)), [4; 5; 6]);

## Products with a vector, or with the matrix's own transpose, have routines of their own.
%!test
%! for type = float_types ()
%!   for n = [2 33 70]
%!     a = round (99 * conditioned_matrix (n, 45, type{1}));
%!     for f = {@(a) a' * a, @(a) a * a', @(a) a.' * a, @(a) a * a.', @(a) a * a(1, :).', @(a) a * a(1, :)', @(a) a' * a(:, 2), ...
%!              @(a) a(:, 1).' * a, @(a) a(:, 1)' * a, @(a) a(2, :) * a.', @(a) a(2, :) * a', @(a) a(:, 2:9)' * a(:, 2:9)}
%!       assert (gather (f{1} (gpuArray (a))), f{1} (a));
%!     endfor
%!   endfor
%! endfor
%! a = single (randi (3, 9000, 2100));  G = gpuArray (a);
%! assert (isequal (gather (G' * G), a' * a));
