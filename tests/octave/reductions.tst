## Reductions and scans.

%!function a = with_ties_and_nans (dims, type)
%!  a = round (2 * random_array (dims, type));
%!  if (isreal (a) && isfloat (a)), a(rand (dims) < 0.2) = NaN; end
%!endfunction

%!test
%! for dims = awkward_shapes ()
%!   a = randn (dims{1});  b = with_ties_and_nans (dims{1}, "double");
%!   for dim = {{}, {1}, {2}, {3}, {7}}
%!     d = dim{1};
%!     for f = {@sum, @prod, @mean, @sumsq, @cumsum, @cumprod, @(x, varargin) var(x, 0, varargin{:}), ...
%!              @(x, varargin) std(x, 1, varargin{:}), @(x, varargin) dot(x, x + 1, varargin{:})}
%!       same_as_host (@(x) f{1} (x, d{:}), {a}, "norm", 16);
%!     endfor
%!     for f = {@any, @(x, varargin) all(! isnan (x) & x != 0, varargin{:}), @(x, varargin) diff(x, 1, varargin{:})}
%!       same_as_host (@(x) f{1} (x, d{:}), {b}, "error", "allowed");
%!     endfor
%!     for f = {@(x) max(x, cell (1, numel (d)){:}, d{:}), @(x) min(x, cell (1, numel (d)){:}, d{:}), @(x) cummax(x, d{:}), @(x) cummin(x, d{:})}
%!       same_as_host (f{1}, {b}, "outputs", 2);
%!     endfor
%!   endfor
%!   same_as_host (@nnz, {b});
%!   for p = {1, 2, 3.5, Inf, -Inf, "fro"}
%!     same_as_host (@(x) norm (x(:), p{1}), {a}, "ulps", 8);
%!   endfor
%! endfor
%!test
%! for type = all_types ()
%!   a = random_array ([7 5], type{1});
%!   for f = {@sum, @prod, @mean, @sumsq, @cumsum, @cumprod, @any, @all, @nnz, @(x) diff(x, 2), @(x) dot(x, x), ...
%!            @(x) norm(x, "fro"), @(x) norm(x, 1), @(x) sum(x, 2, "double")}
%!     same_as_host (f{1}, {a}, "norm", 16, "error", "allowed");
%!   endfor
%!   same_as_host (@var, {a}, "norm", 16, "host", @(x) var (merge (isfloat (x), x, double (x))));  # Octave 10 takes only floats
%!   for f = {@max, @min, @cummax, @cummin}
%!     same_as_host (f{1}, {a}, "outputs", 2);
%!   endfor
%! endfor
%!test same_as_host (@max, {intmax("int64") - [2 1 3]}, "outputs", 2);
%!test same_as_host (@norm, {[3e200 4e200]}, "ulps", 2);
%!test same_as_host (@norm, {single([3e-30 4e-30])}, "ulps", 2);
%!test
%! for type = float_types ()
%!   a = random_array ([300 1], type{1});
%!   for power = fix (linspace (-1.15, 0.9, 41) * log2 (double (realmax (class (a))) / 2^7))
%!     b = a * 2^fix (power / 2) * 2^(power - fix (power / 2));
%!     same_as_host (@norm, {b}, "ulps", 8);
%!   endfor
%! endfor
%!test same_as_host (@(x) [sum(x), cumsum(x), norm(x)], {[1 Inf 2]});
%!assert (isequal (gpuArray ([1 2]), int8 ([1 2]), [1 2]))
%!assert (! isequal (gpuArray ([1 2]), [1; 2]) && ! isequal (gpuArray (NaN), NaN) && ! isequal (gpuArray (1), {1}))

## Every way in which work is shared out: long and short lines, side by side or not.
%!test
%! for dims = {[1 1200007], [3 70001], [70001 3], [300 1100], [1100 300], [40 700 9], [600 70 3]}
%!   a = round (100 * randn (dims{1}));
%!   for d = 1:numel (dims{1})
%!     same_as_host (@(x) sum (x, d), {a});
%!     same_as_host (@(x) cumsum (x, d), {a}, "zeros", "either");
%!     same_as_host (@(x) min (x, [], d), {single(a)}, "outputs", 2);
%!     same_as_host (@(x) cummax (x, d), {single(a)}, "outputs", 2);
%!   endfor
%! endfor

## As accurate as pairwise summation, and the same on every run.
%!test
%! a = 1 + rand (3e6, 2, "single");  g = gpuArray (a);
%! assert (double (gather (sum (g))), sum (double (a)), -4 * eps ("single"));
%! assert (double (gather (sum (g', 2))), sum (double (a))', -4 * eps ("single"));
%! assert (double (gather (var (g + 1000))), var (double (a + 1000)), -1e-5);
%! c = gather (cumsum (g));
%! assert (max (abs (double (c(:)) ./ cumsum (double (a))(:) - 1)) < 4 * eps ("single"));
%! assert (isequal (cumsum (g), c));

## MATLAB's forms.
%!test
%! a = randn (4, 3, 5);  b = reshape (permute (a, [1 3 2]), 20, 3);
%! for f = {@sum, @prod, @mean, @median, @any, @(x, d) max(x, [], d), @(x, d) std(x, 0, d)}
%!   same_as_host (@(x) f{1} (x, "all"), {a}, "host", @(x) f{1} (x(:), 1), "norm", 16);
%!   same_as_host (@(x) f{1} (x, [3 1]), {a}, "host", @(x) f{1} (b, 1), "norm", 16);
%! endfor
%! same_as_host (@(x) min (x, [], "all"), {a}, "host", @(x) min (x(:)), "outputs", 2);
%!test
%! g = gpuArray ([1 NaN 4; NaN NaN 2; 3 NaN 9]);
%! assert (gather (sum (g, "omitnan")), [4 0 15]);
%! assert (gather (prod (g, 2, "omitnan")), [4; 2; 27]);
%! assert (gather (mean (g, "omitnan")), [2 NaN 5]);
%! assert (gather (var (g, 0, 1, "omitnan")), [2 NaN 13]);
%! assert (gather (median (g, "omitnan")), [2 NaN 4]);
%! assert (gather (cumsum (g(:, 1), "omitnan")), [1; 1; 4]);
%! assert (gather (max (g, [], 1, "includenan")), [NaN NaN 9]);
%! assert (gather (sum (zeros (0, 3, "gpuArray"), "all")), 0);

## A part of a product may overflow or vanish where the whole does not.
%!test
%! for a = {0:2000, single(0:70000), [1e300, 1e-200, 1e-200, ones(1, 3000), 1e100], [1e-300, 1e200, 1e200, ones(1, 50000), 1e-100] * 1i}
%!   same_as_host (@prod, a, "ulps", 8);
%!   same_as_host (@cumprod, a, "ulps", 8);
%!   same_as_host (@(x) prod ([x; x], 2), a, "ulps", 8);
%! endfor

## Many columns of a few rows are summed by adding the rows.
%!test
%! for type = {"single", "complex double", "logical"}
%!   for count = 1:5
%!     same_as_host (@(x) sum (x, 1), {random_array([count 256 257], type{1})}, "norm", 4);
%!   endfor
%! endfor
%! same_as_host (@sum, {-zeros(3, 70000)});
