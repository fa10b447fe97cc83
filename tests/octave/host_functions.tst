## Everything else in Octave works through the host.

%!test
%! warning ("off", "ottava:hostFallback", "local");
%! for type = all_types ()
%!   a = random_array ([4 4], type{1});
%!   for f = {@schur, @hess, @sqrtm, @poly, @(x) kron(x, x), @mode, @range, @(x) interp1(1:4, x, 2.5), @meansq, ...
%!            @(x) typecast(x(:), "uint8"), @(x) polyval(x(1, :), 2), @sortrows, @(x) sum(x, "native"), @expint, ...
%!            @(x) arrayfun(@(v) v + 1, x, "ErrorHandler", @(varargin) 0), @(x) x + "a", @(x) ismember(x, x(1)), @(x) merge(x > 0, x, -x)}
%!     same_as_host (f{1}, {a}, "error", "allowed");
%!   endfor
%!   same_as_host (@schur, {a}, "outputs", 2, "error", "allowed");
%! endfor
%!test
%! for f = {@trapz, @deg2rad, @rad2deg, @(x) postpad(x, 7), @(x) prepad(x, 2), @sinc, @(x) common_size(x, 1) + x}
%!   same_as_host (f{1}, {randn(4, 3)}, "norm", 8);
%! endfor

%!test
%! warning ("on", "ottava:hostFallback", "local");  ottava.stats ("reset");
%! said = evalc ("hess (gpuArray (magic (3)));");
%! assert (counter ("HostFallbacks"), 1);
%! assert (startsWith (said, "warning: hess has no device version"));
%!error id=ottava:hostFallback hess (gpuArray (1))
%!assert (in_new_octave ("G = gpuArray (1); printf ('[%s]', evalc ('hess (G);'))"), {"[]"})

## These only download.
%!test
%! g = gpuArray (single ([1.5 2]));  n = gpuArray (2);
%! assert ({sprintf("%g ", g), num2str(g), mat2str(g), evalc("fprintf ('%d', n)")}, {"1.5 2 ", num2str([1.5 2]), "[1.5 2]", "2"});
%! assert ({size(cell (n)), reshape(1:4, n, []), repmat("a", 1, n), {5, 6}{n}, size(g, n)}, {[2 2], [1 3; 2 4], "aa", 6, 2});
%! assert (g, single ([1.5 2]));
%! fail ("assert (g, single ([1.5 3]))", "Abs err");
%! fail ("error ('at %d', n)", "at 2");
%! total = 0;
%! for k = 1:n, total += k; end
%! for column = gpuArray ([1 2; 3 4]), total += sum (column); end
%! while (total > n && n), total -= 5; end
%! switch (n), case 1, total = 0; case {2, 3}, total *= 2; end
%! assert (gather (total), -4);
%!testif HAVE_MAGICK
%! file = [tempname() ".png"];  pixels = uint8 (magic (4));
%! imwrite (gpuArray (pixels), file);
%! assert (imread (file), pixels);
%! delete (file);

%!test
%! g = gpuArray ([1 2; 3 4]);
%! assert (gather (cell2mat ({g, g; 2 * g, g})), [1 2 1 2; 3 4 3 4; 2 4 1 2; 6 8 3 4]);
%! assert (gather (cellfun (@(x) sum (x(:)), {g, 2 * g})), [10 20]);
%! assert (gather (cellfun ("nnz", {g, g - 1})), [4 3]);
%! assert (cellfun ("isempty", {g, gpuArray([])}), [false true]);
%! [a, b] = deal (g, 1);
%! assert (isgpuarray (a) && ! isgpuarray (b) && isgpuarray (getfield (struct ("f", g), "f")));

## A user's function keeps its gpuArrays, even with the name of one of Octave's.
%!function y = kurtosis (x)
%!  y = isgpuarray (x);
%!endfunction
%!assert (kurtosis (gpuArray (1)))

%!test
%! a = gpuArray (single (magic (3)));  s(2).inner = {a + 1};  other = 5;  file = tempname ();
%! for format = {"-text", "-binary", "-v6", "-v7", "-zip"}
%!   save (format{1}, file, "a", "s", "oth*");
%!   loaded = load (file);
%!   assert (loaded.a, single (magic (3)));
%!   assert ({loaded.s(2).inner{1}, loaded.other}, {single(magic (3) + 1), 5});
%!   assert (! isgpuarray (loaded.a) && isgpuarray (a) && isgpuarray (s(2).inner{1}));
%! endfor
%! t.x = a;  save (file, "-struct", "t");
%! f = @() a;
%! fail ("save (file, 'f')", "captured a gpuArray");
%! assert (load (file), struct ("x", single (magic (3))));
%! delete (file);
%!assert (in_new_octave ("clear all; clear functions; disp (class (randi (2, 'gpuArray') + zeros (1, 'gpuArray')))"), {"gpuArray\n"})

## So does one on the path that has the name of one of Ottava's, and it can call the original.
%!test
%! warning ("off", "Octave:shadowed-function", "local");
%! cleanup = with_files ("cumsum.m", "function y = cumsum (x)\n  y = {class(x), builtin('cumsum', x)};\nend\n");
%! got = cumsum (gpuArray (1:3));
%! assert ({got{1}, gather(got{2})}, {"gpuArray", [1 3 6]});

## Loading Ottava changes nothing that can be asked of Octave's functions.
%!test
%! code = ["for name = {'randi', 'cast', 'zeros', 'cellfun', 'mean', 'quadcc', 'exist'}, disp (exist (name{1})); disp (which (name{1}));" ...
%!         "try, disp (nargin (name{1})); catch e, disp (e.message); end, end"];
%! assert (in_new_octave (["gpuArray (1);", code]), in_new_octave (code, 1, "OCTAVE_PATH", ""));

## A function that Octave's solvers call may give gpuArrays.
%!test
%! warning ("off", "ottava:hostFallback", "local");
%! for f = {@(c) dblquad(@(x, y) c * x .* y, 0, 1, 0, 1), @(c) bsxfun(@(x, y) x + c * y, [1; 2], [3 4]), @(c) quad(@(x) c * x, 0, 1), ...
%!          @(c) integral(@(x) exp (c * x), 0, 1), @(c) quadgk(@(x) c * x, 0, 1), @(c) lsode(@(y, t) -c * y, 1, [0 1]), ...
%!          @(c) fzero(@(x) x - c, [0 5]), @(c) fminbnd(@(x) (x - c) ^ 2, 0, 5), @(c) fminsearch(@(x) (x - c) ^ 2, 0), ...
%!          @(c) fsolve(@(x) x .^ 2 - c, [1; 2]), @(c) fminunc(@(x) sumsq (x - c), [0; 1]), @(c) pcg(@(x) c * x, [1; 2]), ...
%!          @(c) nthargout(2, @ode45, @(t, y) -c * y, [0 1], 1), @(c) bsxfun(@(x, y) x - y, c, 1:3)}
%!   same_as_host (f{1}, {2}, "norm", 1e8, "result", "anywhere");
%! endfor

%!test
%! cleanup = with_files ("@holder/holder.m", "function h = holder (x)\n  h = class (struct ('x', x), 'holder');\nend\n",
%!                       "@holder/held.m", "function x = held (h)\n  x = h.x;\nend\n");
%! h = holder (gpuArray (1:3));  file = tempname ();
%! for format = {"-text", "-binary", "-v7"}
%!   save (format{1}, file, "h");
%!   assert ({class(held (load (file).h)), held(load (file).h), class(held (h))}, {"double", 1:3, "gpuArray"});
%! endfor
%! delete (file);

%!test
%! warning ("off", "ottava:hostFallback", "local");
%! assert (gather (zeros (2, 3, "like", gpuArray (speye (2)))), sparse (2, 3));
