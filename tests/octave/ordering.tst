## sort, median, unique, find and accumarray.

%!test
%! for dims = [awkward_shapes(), {[70001 1], [300 301]}]
%!   a = round (2 * randn (dims{1}));  a(rand (dims{1}) < 0.1) = NaN;
%!   for options = {{}, {2}, {"descend"}, {3, "descend"}}
%!     for outputs = 1:2
%!       host = f = @(x) sort (x, options{1}{:});
%!       if (outputs == 2 && numel (options{1}) == 2 && ismatrix (a))
%!         host = @(x) deal (x, ones (size (x)));  # Octave 7 refuses it
%!       endif
%!       same_as_host (f, {a}, "outputs", outputs, "host", host, "zeros", "either");
%!       same_as_host (f, {single(a)}, "outputs", outputs, "host", host, "zeros", "either");
%!     endfor
%!   endfor
%!   same_as_host (@median, {a}, "error", "allowed");
%!   same_as_host (@(x) median (x, 2), {randn(dims{1})}, "error", "allowed");
%!   same_as_host (@unique, {a}, "outputs", 3, "zeros", "either");
%!   same_as_host (@(x) unique (x, "last"), {a}, "outputs", 2, "zeros", "either");
%!   for outputs = 1:3
%!     same_as_host (@find, {a}, "outputs", outputs);
%!   endfor
%!   same_as_host (@(x) find (x > 9), {a});
%!   same_as_host (@(x) find (x, 2, "last"), {a});
%! endfor
%!test
%! for type = all_types ()
%!   a = awkward_values (type{1});
%!   same_as_host (@sort, {a}, "zeros", "either");
%!   same_as_host (@(x) sort (x, "descend"), {[a, flipud(a)]}, "outputs", 2);
%!   same_as_host (@unique, {[a; a]}, "outputs", 3, "zeros", "either");
%!   same_as_host (@find, {a}, "outputs", 3);
%!   same_as_host (@median, {random_array([6 5], type{1})(:, :) / 2});
%!   same_as_host (@accumarray, {[3; 1; 3; 5], random_array([4 1], type{1})}, "norm", 2);
%! endfor
## Octave 7 saturates the sum of the middle two.
%!assert (gather (median (gpuArray (int16 ([30000; 30002])))), int16 (30001))

%!test
%! at = randi (50, 1e5, 2);  v = round (100 * randn (1e5, 1));
%! same_as_host (@accumarray, {at, v});
%! same_as_host (@(at) accumarray (at, 1, [60 1]), {at(:, 1)});
%! same_as_host (@(at, v) accumarray (at, v, [1 60], @max), {at(:, 1), v},
%!               "host", @(at, v) accumarray (at, v, [1 60], @(x) max (x)));
%! same_as_host (@(at, v) accumarray (at, v, [], @min, -5), {2 * at, v},
%!               "host", @(at, v) accumarray (at, v, [], @(x) min (x), -5));
%! same_as_host (@accumarray, {ones(7e5, 1), randi(9, 7e5, 1)});
%!error id=Octave:index-out-of-bounds gather (accumarray (gpuArray ([1; 9]), 1, [3 1]))
%!error id=Octave:invalid-index accumarray (gpuArray ([1; 0]), 1)

## The lengths are on both sides of each change of method.
%!test
%! without_nan = @(x) arrayfun (@(k) median ([x(! isnan (x(:, k)), [k k]); NaN(all (isnan (x(:, k))), 2)], 1)(1), 1:columns (x));
%! for n = [2:5, 8, 9, 16, 17, 31:33, 100, 1023:1025, 32768:32770, 70001]
%!   for type = {"single", "double"}
%!     a = cast ([randn(n, 2), round(randn (n, 2)), 1 + eps(type{1}) * randi(600, n, 1), (-1) .^ (1:n)', NaN(n, 1)], type{1});
%!     a(randi (n, 1, 3), 2) = NaN;
%!     a(randi (n, 1, 2), 4) = [Inf, -Inf];
%!     same_as_host (@median, {a}, "zeros", "either");
%!     same_as_host (@median, {a(:, 1)});
%!     same_as_host (@(x) median (x, 2), {a'}, "zeros", "either");
%!     same_as_host (@(x) median (x, "omitnan"), {a}, "host", without_nan, "zeros", "either");
%!     if (n <= 100)
%!       for direction = {"ascend", "descend"}
%!         same_as_host (@(x) sort (x, direction{1}), {a}, "outputs", 2);
%!         same_as_host (@(x) sort (x, 2, direction{1}), {cat(3, a', -a')}, "zeros", "either");
%!       endfor
%!     endif
%!   endfor
%!   same_as_host (@median, {random_array([n 3], "int16")});
%!   same_as_host (@median, {random_array([n 3], "uint32")});
%! endfor
%! a = randn (3, 5, 4);
%! same_as_host (@(x) median (x, [1 3]), {a}, "host", @(x) median (reshape (permute (x, [1 3 2]), 12, 5)));

%!test
%! for n = [1 31 32 33 255 256 257 8193 70001]
%!   for share = [0 0.01 0.5 1]
%!     mask = rand (n + 3, 1) < share;
%!     same_as_host (@find, {mask(1:n)});
%!     same_as_host (@(m) find (m(4:end)), {mask});
%!     same_as_host (@(x, m) x(m), {rand(n + 3, 1), mask});
%!   endfor
%! endfor

## Long lists of doubles are sorted as singles only if that changes none of them.
%!test
%! labels = randi (999, 3e5, 1);
%! for odd = [7, 2^24 + 1, 0.1, 1e-60, 1e60, Inf, NaN]
%!   a = [labels; 2^24; 0; odd];
%!   same_as_host (@unique, {a});
%!   [u, ~, groups] = unique (gpuArray (a));
%!   assert (isequaln (gather (u(groups)), a));
%! endfor
