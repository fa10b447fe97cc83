## What cannot be replayed is refused or runs plainly, and is never answered from an old recording.

%!function refused (f, pattern)
%!  g = ottava.compile (f);
%!  for k = 1:2, assert_error (@() g (gpuArray ([1 -2 3])), "ottava:unsupported", pattern); endfor
%!endfunction
## F must follow the number that SET has been given.
%!function follows (f, set)
%!  warning ("off", "ottava:notReplayed", "local");
%!  g = ottava.compile (f);
%!  for k = 1:10, set (k);  assert (gather (g (gpuArray (100))), 100 + k); endfor
%!endfunction
%!function settle (g, expected)
%!  for k = 1:8, assert (gather (g (gpuArray (1))), expected); endfor
%!endfunction
%!function write_file (name, text)
%!  file = fopen (name, "w");  fputs (file, text);  fclose (file);
%!endfunction

%!test
%! for f = {@(x) x(x > 0), @(x) gather (x), @(x) zeros (x(1)), @(x) x(1) > 0 && true, @(x) [1 2](x(1)), @(x) find (x)}
%!   refused (f{1}, "to the host.*cannot be replayed.*outside");
%! endfor
%!test warning ("off", "ottava:hostFallback", "local");  refused (@(x) poly (x), 'runs on the host \(poly\)');
%!test
%! for draw = {@rand, @randn, @() randi (5), @() randperm (3), @() feval ("rand"), @() builtin ("rand")}
%!   refused (@(x) x + draw{1} (), "host's random numbers");
%! endfor
%!test for read = {@time, @cputime, @now, @clock, @tic}, refused (@(x) x + read{1} (), "host's clock"); endfor
%!test
%! [cleanup, folder] = with_files ("loud.m", "function x = loud (x)\n  y = 1;\n  z = 2\nend\n", ...
%!   "careful.m", "function x = careful (x)\n  try\n    printf ('a');\n  catch\n  end\nend\n", ...
%!   "outer.m", "function x = outer (x)\n  x = x * factor ();\nend\nfunction f = factor ()\n  global g\n  f = 2;\nend\n", ...
%!   "keeps.m", "function n = keeps ()\n  if (true)\n    persistent count\n  end\n  n = 1;\nend\n", ...
%!   "branches.m", "function x = branches (x)\n  x = x + 1;\n  while (max (x) > 1)\n    x = x / 2;\n  end\nend\n");
%! refused (@loud, 'output \(display\).*loud.m:3\)');
%! refused (@careful, 'output \(printf\).*careful.m:3\)');
%! refused (@outer, 'a global variable.*outer.m:5\); pass it in');
%! refused (@(x) x + feval (["kee" "ps"]), 'a persistent variable.*keeps.m:3\)');
%! refused (@branches, 'branches.m:3\)');
%! assert (isscalar (rand ()) && ischar (evalc ("disp (1)")));

## A branch that is not taken does no harm, and nor does one on captured data.
%!function x = quiet (x, verbose)
%!  if (verbose), printf ("%d\n", rand ()); endif
%!  x = x + 1;
%!endfunction
%!test no = gpuArray ([0 0]);  settle (ottava.compile (@(x) quiet (x, no(1))), 2);

## State that lies elsewhere
%!test follows (@(x) x + str2double (getenv ("OTTAVA_TEST_NUMBER")), @(k) setenv ("OTTAVA_TEST_NUMBER", num2str (k)));
%!test map = containers.Map ();  follows (@(x) x + map("k"), @(k) subsasgn (map, substruct ("()", {"k"}), k));
%!test
%! follows (@(x) x + evalin ("base", "ottava_test_number"), @(k) assignin ("base", "ottava_test_number", k));
%! evalin ("base", "clear ottava_test_number");
%!test
%! [cleanup, folder] = with_files ();  name = fullfile (folder, "number.txt");
%! for read = {@load, @dlmread, @(name) str2double (fileread (name))}
%!   follows (@(x) x + read{1} (name), @(k) write_file (name, num2str (k)));
%! endfor
%!test
%! cleanup = with_files ("shared_number.m", ["function [add, set] = shared_number ()\n  k = 0;  add = @adder;  set = @setter;\n" ...
%!   "  function x = adder (x), x = x + k; end\n  function setter (j), k = j; end\nend\n"]);
%! [add, set] = shared_number ();
%! follows (add, set);  follows (@(x) add (x), set);
%!test before = gpurng ();  follows (@(x) x + gpurng ().Seed, @gpurng);  gpurng (before);
%!test
%! warning ("off", "ottava:notReplayed", "local");
%! g = ottava.compile (@(x) @() x + 1);
%! for k = 1:8, assert (gather (g (gpuArray (k)) ()), k + 1); endfor

## The user cannot keep a library's function from looking at its data.
%!test
%! A = gpuArray (magic (4) + eye (4));  S = gpuArray (speye (4));
%! for each = {@(x) A \ x, "mldivide"; @(x) inv(x), "inv"; @(x) x / det(x), "det"; @(x) expm(x / 99), "expm"
%!             @(x) x / norm(x), "norm"; @(x) (2 * S) * x, "mtimes"}'
%!   [f, name] = each{:};
%!   said = evalc ("found = ottava.iterate (f, 4, A);");
%!   assert (gather (found), gather (f (f (f (f (A))))));
%!   assert (numel (strfind (said, ["this use of " name " cannot be replayed"])) == 1, "it said: %s", said);
%! endfor

## An abandoned recording has drawn nothing, and it says once why the function is not replayed.
%!test
%! f = @(x) rand (3, 1, "like", x) + eval ("1");  g = ottava.compile (f);  x = gpuArray (1);
%! before = gpurng (5);  said = evalc ("found = [g(x) g(x)];");
%! gpurng (5);  assert (gather (found), gather ([f(x) f(x)]));  gpurng (before);
%! assert (numel (strfind (said, "a call of eval cannot be replayed")), 1);

## Every call gives its warning, and the last error and warning are otherwise left alone.
%!function x = warns (x)
%!  warning ("my:warning", "careful");  x = x + 1;
%!endfunction
%!test assert (numel (strfind (evalc ("settle (ottava.compile (@warns), 2)"), "warning: careful")), 8);
%!test
%! lasterr ("old error");  lastwarn ("old warning");
%! settle (ottava.compile (@(x) x + 1), 2);
%! assert ({lasterr(), lastwarn()}, {"old error", "old warning"});

## Code that has changed
%!test
%! for call = {@(x) retyped (x), @(x) x * retyped (1), @(x) arrayfun (@(y) retyped (y), x)}
%!   g = ottava.compile (call{1});
%!   for k = 1:3, eval (sprintf ("function x = retyped (x), x = x + %d; end", k));  settle (g, 1 + k); endfor
%! endfor
%! clear retyped;
%!test
%! g = ottava.compile (@(x) x + primes (2));  settle (g, 3);
%! eval ("function p = primes (n), p = 10; end");
%! unwind_protect, settle (g, 11); unwind_protect_cleanup, clear primes; end_unwind_protect
%! settle (g, 3);
%!test
%! code = @(name, k) sprintf ("function x = %s (x)\n  x = part (x);\nend\nfunction x = part (x)\n  x = x + %d;\nend\n", name, k);
%! [cleanup, folder] = with_files ("edited.m", code ("edited", 1), "+parcel/edited.m", code ("edited", 1), ...
%!   "private/hidden.m", code ("hidden", 1), "public.m", "function x = public (x)\n  x = hidden (x);\nend\n");
%! for each = {@(x) edited (x), "", "edited"; @(x) parcel.edited (x), "+parcel", "edited"; @(x) public (x), "private", "hidden"}'
%!   g = ottava.compile (each{1});  settle (g, 2);
%!   write_file (fullfile (folder, each{2}, [each{3} ".m"]), code (each{3}, 5));
%!   clear (each{3}, ["parcel." each{3}]);
%!   settle (g, gather (each{1} (gpuArray (1))));
%! endfor
%! assert (gather (edited (gpuArray (1))), 6);
%!test
%! warning ("off", "Octave:shadowed-function", "local");
%! g = ottava.compile (@(x) x + primes (2));  settle (g, 3);
%! cleanup = with_files ("primes.m", "function p = primes (n)\n  p = 20;\nend\n");
%! settle (g, 21);
%! clear cleanup;
%! settle (g, 3);
