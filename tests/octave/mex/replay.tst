## In the toolbox, ottava.compile and ottava.iterate replay what only computes, and call all else.

%!function v = lap (a)
%!  v = circshift (a, 1, 1) + circshift (a, -1, 1) + circshift (a, 1, 2) + circshift (a, -1, 2) - 4 * a;
%!endfunction
%!function s = advance (s)
%!  s.u{1}(2:end-1, :) = s.u{2}(2:end-1, :) + s.rate * diff (s.u{1}, 2);
%!  s.u = s.u([2 1]);
%!endfunction
%!function u = counted (u)
%!  persistent calls = 0;
%!  calls += 1;
%!  u = u + calls;
%!endfunction
%!function alike (f, steps, varargin)
%!  found = expected = varargin;  start = gpurng ();  host = rng ();
%!  [found{:}] = ottava.iterate (f, steps, varargin{:});  after = {gpurng(start), rng(host)};
%!  for k = 1:steps, [expected{:}] = f (expected{:}); endfor
%!  assert ({gpurng(), rng()}, after);
%!  [key, arrays] = ottava.internal.leaves (found);  [expected_key, expected_arrays] = ottava.internal.leaves (expected);
%!  assert (key, expected_key);
%!  cellfun (@(a, b) assert (gather (a), gather (b)), arrays, expected_arrays);
%!endfunction
%!shared u
%! u = gpuArray (single (0.5 + 0.25 * sin ((1:12)' * (1:10))));

%!test
%! warning ("error", "ottava:notReplayed", "local");
%! w = gpuArray (single ([1 2 1; 2 4 2] / 12)) + 0;  inner = ottava.compile (@lap);
%! for each = {{@(u) u + 0.2 * lap (u), u}, {@(u) abs (fft2 (conv2 (u, w, "same"))) / 120, u}, {@(a, b) deal (b, a + 1), u, 2 * u}, ...
%!             {@(u) u + gpuArray.rand (size (u), "single"), u}, {@(u) arrayfun (@(x) x / 2 + 1, u), u}, {@(u) u + inner (u) / 9, u}, ...
%!             {@advance, struct("rate", 0.1, "u", {{u, 2 * u}})}, {@(u) u - trapz (u) / 20, u}}
%!   for steps = [0 1 21], alike (each{1}{1}, steps, each{1}{2:end}); endfor
%!   assert (count_calls ("ottava_mex", @() ottava.iterate (each{1}{1}, 2000, each{1}{2:end})) < 500);
%! endfor

## Host values that change, and what cannot be replayed, give the loop's answer all the same.
%!test
%! alike (@(u, t) deal (u + sin (t), t + 0.1), 20, u, 0);
%! alike (@(u) [u, u(:, end)], 12, u);
%! warning ("off", "ottava:notReplayed", "local");
%! alike (@(u) u + rand (), 8, u);
%! alike (@(u) u + gather (u(1)), 8, u);
%! assert (gather (ottava.iterate (@counted, 8, gpuArray (0))), 36);
%! warning ("error", "ottava:notReplayed", "local");
%! for each = {@(u) u + rand (), "random numbers";  @counted, "persistent";  @(u) u + 0 * cputime (), "cputime"}'
%!   assert_error (@() ottava.iterate (each{1}, 8, u), "ottava:notReplayed", ["^ottava.iterate: .*" each{2}]);
%! endfor

%!test
%! f = @(u, rate, name) cast (u + rate * lap (u), name);  g = ottava.compile (f);
%! for trial = 1:3
%!   for given = {{u, 0.1, "single"}, {u, 0.2, "single"}, {u, 0.1, "double"}, {u', 0.1, "single"}, {u + trial, single(0.1), "single"}}
%!     assert (gather (g (given{1}{:})), gather (f (given{1}{:})));
%!   endfor
%! endfor
%! assert (error_id (@() g (u, [1 2], "single")), error_id (@() f (u, [1 2], "single")));
%! root = ottava.compile (@(x) sqrt (x));
%! for k = 1:3, assert (gather (root (gpuArray ([4 9]))), [2 3]); endfor
%! assert (error_id (@() gather (root (gpuArray ([4 -9])))), "ottava:complexResult");

## An edit is seen, and a plan's memory goes with its handle.
%!test
%! [cleanup, folder] = with_files ("edited.m", "function y = edited(x)\ny = x + 1;\n");
%! before = counter ("BytesInUse");
%! g = ottava.compile (@(x) edited (x) .* (1:10));
%! for k = 1:3, assert (gather (g (u)), gather (u + 1) .* (1:10)); endfor
%! pause (1.1);
%! file = fopen (fullfile (folder, "edited.m"), "w");  fputs (file, "function y = edited(x)\ny = x + 2;\n");  fclose (file);
%! rehash ();
%! assert (gather (g (u)), gather (u + 2) .* (1:10));
%! clear g;
%! assert (counter ("BytesInUse"), before);
