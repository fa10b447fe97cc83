## Differences, integrals, coordinates and interpolation, against the host's functions.

%!function x = nodes (n)
%!  x = cumsum (0.1 + rand (1, n));
%!endfunction

%!shared floats, shapes
%! floats = {"double", "single", "complex double"};
%! shapes = {[1 2], [1 7], [7 1], [3 4], [4 2 5]};

%!test
%! sweep ({@gradient, @(x) gradient(x, 0.3)}, @random_array, floats, shapes, "norm", 8);
%! sweep ({@gradient}, @random_array, {"uint8", "int16"}, shapes(4:5), "outputs", 2, "error", merge (is_from (11), "expected", "none"));
%! [x, y, z] = deal (nodes (2), nodes (4), nodes (5));
%! sweep ({@(v) gradient(v, x, y, z), @(v) gradient(v, 2, y, 0.5)}, @random_array, floats, shapes(5), "outputs", 3, "norm", 16);
%! same_as_host (@gradient, {rand(5, 1), z}, "norm", 16);
%! same_as_host (@gradient, {rand(5), 1, 1, 1}, "error", "expected");

%!test
%! sweep ({@del2, @(x) del2(x, 0.3)}, @random_array, floats([1 3]), [shapes, {[1 1]}], "norm", 16);
%! same_as_host (@del2, {rand(6, 5, 3), nodes(5), nodes(6), 2}, "norm", 32);
%! same_for_single (@del2, [6 6]);

## A stencil is read in place by the work that follows it.
%!test
%! U = gpuArray (rand (300));
%! ottava.stats ("reset");
%! [x, y] = gradient (U, 0.1);
%! gather (hypot (x, y) + polyval (1:5, U));
%! assert (counter ("PeakBytes") < 2.1 * 8 * numel (U));

%!test
%! calls = {@cumtrapz, @(y) cumtrapz(0.3, y), @(y) cumtrapz(y, y)};
%! sweep (calls, @random_array, floats, shapes, "norm", 16);
%! sweep ({@(y) cumtrapz(y, 2), @(y) cumtrapz([1 2 4 8], y, 2)}, @random_array, [floats, {"int16", "logical"}], {[3 4], [2 4 2]}, "norm", 16);

%!test
%! calls = {@(x) unwrap(9 * x), @(x) unwrap(9 * x, 5), @(x) unwrap(9 * x, [], 2)};
%! sweep (calls, @random_array, floats(1:2), [shapes, {[1 1], [200 1]}], "norm", 16);
%! warning ("off", "ottava:hostFallback", "local");
%! same_as_host (@unwrap, {[0 7 NaN 14; 0 Inf 7 14]'}, "norm", 4);

%!test
%! calls = {@detrend, @(x) detrend(x, "constant"), @(x) detrend(x, "linear")};
%! sweep (calls, @random_array, floats([1 3]), {[1 9], [12 3]}, "norm", 64);
%! ## The host fits powers of 1:n, which lose more digits than these centred ones.
%! powers = (-5.5:5.5)' .^ (0:3);
%! same_as_host (@(x) detrend (x, 3), {randn(12, 2)}, "host", @(x) x - powers * (powers \ x), "norm", 64);
%! same_as_host (@detrend, {rand(20, 2, "single")}, "norm", 64);
%! assert (gather (detrend (gpuArray (polyval (1:11, linspace (-1, 1, 500))), 10)), zeros (1, 500), 1e-12);

%!test
%! sweep ({@(x) cross(x, flip (x) + 1)}, @random_array, [floats, {"int16"}], {[1 3], [3 1], [3 3], [2 3], [2 4 3], [0 3]});
%! same_as_host (@(x, y) cross (x, y, 2), {rand(3), rand(3)});
%! same_as_host (@cross, {rand(2), rand(2)}, "error", "expected");

%!test
%! calls = {@(x) cart2pol(x, x .^ 2, 3), @(x) pol2cart(2, x, x), @(x) cart2sph(x, 1, -x), @(x) sph2cart(x, 2 * x, 3)};
%! sweep (calls, @random_array, floats(1:2), {[1 1], [0 3], [4 2 5]}, "outputs", 3, "ulps", 8);
%! sweep ({@(x) cart2pol(x, -x), @(x) pol2cart(x, x)}, @tied_array, floats(1:2), shapes(4), "outputs", 2, "ulps", 4);
%! same_as_host (@cart2pol, {1:3, 1:2}, "error", "expected");

%!test
%! for count = [1 3 4 6 7 13]
%!   sweep ({@(x) interpft(x + 3, count)}, @random_array, floats, {[1 6], [7 2], [6 2 2]}, "norm", 64);
%! endfor
%! same_as_host (@(x) interpft (x, 9, 3), {rand(2, 3, 4)}, "norm", 16);

%!test
%! rand ("state", 1);  randn ("state", 1);  # Releases of Octave draw differently in the tests above
%! for extents = {[4 5], [3 4 5], [3 2 4 3]}
%!   grid = arrayfun (@nodes, extents{1}, "UniformOutput", false);
%!   points = arrayfun (@(n) 0.6 * n * rand (8, 9), extents{1}, "UniformOutput", false);
%!   lines = arrayfun (@(n) linspace (1, n, n + 2), extents{1}, "UniformOutput", false);
%!   whole = grid;
%!   [whole{:}] = ndgrid (grid{:});
%!   for method = {"linear", "nearest"}
%!     calls = {@(v) interpn(grid{:}, v, points{:}, method{1}), @(v) interpn(whole{:}, v, points{:}, method{1}, -1), ...
%!              @(v) interpn(v, lines{:}, method{1}), @(v) interpn(v, 2, method{1})};
%!     sweep (calls, @random_array, floats, extents, "norm", 16);
%!   endfor
%!   sweep ({@interpn}, @random_array, floats(1), extents, "norm", 4);
%!   sweep ({@(v) interpn(grid{:}, v, points{:})}, @tied_array, floats(1), extents, "norm", 16);
%!   points{1}(1) = NaN;
%!   assert (gather (interpn (gpuArray (rand (extents{1})), points{:}, "linear", 9)(1)), 9);
%! endfor
%!error <interpn.*'linear' or 'nearest'> interpn (gpuArray (magic (4)), 1, "spline")

%!test
%! for n = [4 5 9 700]
%!   x = nodes (n);
%!   points = [x(1), x(end), NaN, (x(end) + 1) * rand(1, 20)];
%!   calls = {@(v) interp1(x, v, points, "spline"), @(v) interp1(x, v, points', "spline", "extrap"), ...
%!            @(v) interp1(v, points, "spline", 7)};
%!   sweep (calls, @random_array, floats([1 3]), {[1 n], [n 2]}, "norm", 2e3);
%! endfor
%! same_as_host (@(x, v, q) interp1 (x, v, q, "spline"), {1:6, rand(1, 6, "single"), 6 * rand(3, 4)}, "norm", 64);
## Beside a much longer interval, the first equation is only just diagonally dominant.
%!test
%! x = [-1e3, 1:400];
%! f = @(x) polyval ([1e-6, 0, 1, 2], x);
%! assert (gather (interp1 (x, gpuArray (f (x)), [-500, 1.5, 200.5], "spline")), f ([-500, 1.5, 200.5]), -1e-8);

%!test
%! [x, y] = deal (nodes (4), nodes (5));
%! f = @(x, y) 1 + 2 * x - y + x .* y;
%! [p, q] = deal (6 * rand (3, 2) - 1, 6 * rand (3, 2) - 1);
%! F = griddedInterpolant ({x, y}, gpuArray (f (x', y)));
%! assert (isgpuarray (F (p, q)));
%! assert (gather (F (p, q)), f (p, q), 1e-11);
%! assert (gather (F ([p(:), q(:)])), f (p(:), q(:)), 1e-11);
%! assert (gather (F ({p(:), q(1, :)})), f (p(:), q(1, :)), 1e-11);
%! assert ({F.GridVectors, F.Method, F.ExtrapolationMethod}, {{x, y}, "linear", "linear"});
%! F.Values = -F.Values;
%! assert (gather (F (p, q)), -f (p, q), 1e-11);
%! assert_error (@() F (p, q, p), "ottava:badArgument", "^griddedInterpolant: the points do not match");
%! F = griddedInterpolant ({x, y}, f (x', y));
%! assert (F (p, q), f (p, q), 1e-11);

%!test
%! points = [0, 1, 1.5, 2.25, 4, 6, NaN];
%! for pair = {{"linear"}, [-2 1 2.5 5.25 16 30]; {"linear", "none"}, [NaN 1 2.5 5.25 16 NaN]; {"linear", "nearest"}, [1 1 2.5 5.25 16 16]
%!             {"nearest"}, [1 1 4 4 16 16]; {"previous", "none"}, [NaN 1 1 4 16 NaN]; {"next", "nearest"}, [1 1 4 9 16 16]
%!             {"spline"}, points(1:end-1) .^ 2; {"spline", "nearest"}, [1 1 2.25 5.0625 16 16]}'
%!   F = griddedInterpolant (gpuArray ((1:4) .^ 2), pair{1}{:});
%!   assert (gather (F (points)), [pair{2}, NaN], 1e-13);
%! endfor
%!error <griddedInterpolant: the method must be one of linear, nearest> griddedInterpolant (gpuArray (1:4), "makima")

## Those that do not wait can be replayed, on other data.
%!test
%! for f = {@(u) del2(u) + gradient(u), @(u) polyval(1:3, u), @(u) movmean(u, 3), @cumtrapz, @detrend, @zscore, ...
%!          @(u) discretize(u, 0:0.25:1), @(u) interpn(u, u + 1, u + 2, "nearest"), @(u) typecast(u(:), "int32")}
%!   compiled = ottava.compile (f{1});
%!   for call = 1:5
%!     U = rand (9, "gpuArray");
%!     assert (gather (compiled (U)), gather (f{1} (U)));
%!   endfor
%! endfor
