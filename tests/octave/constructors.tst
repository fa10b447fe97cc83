## Constructors and random numbers.

%!function same (got, want)
%!  assert (isgpuarray (got));
%!  assert (gather (got), full (want));
%!endfunction

%!test
%! for name = {"zeros", "ones", "eye", "Inf", "NaN", "true", "false"}
%!   for sizes = {{}, {3}, {2, 3}, {[2 0]}, {-1, 2}}
%!     want = feval (name{1}, sizes{1}{:});
%!     same (feval (name{1}, sizes{1}{:}, "gpuArray"), want);
%!     same (gpuArray.(name{1}) (sizes{1}{:}), want);
%!     same (feval (name{1}, sizes{1}{:}, "like", gpuArray (want)), want);
%!   endfor
%! endfor
%!test
%! for type = all_types ()
%!   g = gpuArray (random_array ([1 1], type{1}));
%!   same (ones (2, 1, 3, "like", g), ones (2, 1, 3, underlyingType (g)));
%!   same (eye (2, 3, underlyingType (g), "gpuArray"), eye (2, 3, underlyingType (g)));
%! endfor
%!test
%! for ends = {{0, 1}, {-3, 3, 7}, {1, 0.1, 12}, {single(0), 2, 5}, {[1; 2], 5, 4}, {1i, 2, 3}, {1, 2, 1}, {Inf, Inf, 3}}
%!   same (gpuArray.linspace (ends{1}{:}), linspace (ends{1}{:}));
%!   same_as_host (@linspace, ends{1}, "device", 1);
%! endfor
%! for ends = {{1, 5}, {0, 0.1, 1}, {0, 0.1, 0.3}, {5, -2, 0}, {3, 1}, {1, 0, 2}, {int8(1), 2, 9}, {single(0), 0.25, 1}, {1.8, 0.05, 1.9}, {1, 1, 1}}
%!   same (gpuArray.colon (ends{1}{:}), colon (ends{1}{:}));
%! endfor
%!test
%! for bad = {@() zeros(1.5, "gpuArray"), @() ones(2, "char", "gpuArray"), @() rand(2, "int8", "gpuArray"), @() gpuArray.nothing(1), ...
%!            @() eye(2, 2, 2, "gpuArray"), @() randi(0, "gpuArray"), @() randi(300, "int8", "gpuArray"), @() gpurng(-1), @() gpurng({})}
%!   assert (error_id (bad{1}), "ottava:badArgument");
%! endfor
%!assert (! isgpuarray (randi (3, gpuArray (2), 1)))
%!assert (class (randi (3, 2, "int8")), "int8")

%!test
%! gpurng (5);
%! for type = {"double", "single"}
%!   u = double (gather (rand (1e6, 1, type{1}, "gpuArray")));
%!   assert (min (u) > 0 && max (u) < 1);
%!   assert ([mean(u), var(u), corr(u(2:end), u(1:end-1))], [1/2, 1/12, 0], 4e-3);
%!   z = double (gather (randn (1e6, 1, type{1}, "gpuArray")));
%!   assert ([mean(z), var(z), mean(z .^ 4) / 10], [0 1 0.3], 6e-3);
%! endfor
%! counts = accumarray (gather (randi ([-2 3], 6e5, 1, "int8", "gpuArray")) + 3, 1);
%! assert (counts, 1e5 * ones (6, 1), 1500);
## A seed gives the same numbers on every device, however they are asked for.
%!test
%! draw = @() gather ([rand(1, 5, "gpuArray"), gpuArray.randi(1e9, 1, 5), randn(1, 5, "like", gpuArray (1))]);
%! gpurng (9);  first = draw ();  saved = gpurng ();  second = draw ();
%! gpurng (saved);
%! assert (draw (), second);
%! assert (! any (first == second));
%! gpuDevice ("cpu");  gpurng (9);  on_cpu = draw ();  gpuDevice ([]);
%! assert (first, on_cpu, [zeros(1, 10), 1e-14 * ones(1, 5)]);
