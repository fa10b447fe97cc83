## Every kind of value that Octave has, as operand, subscript, right-hand side and target.

## Each has 3 rows and 3 columns, 3 elements, one or none.
%!function values = kinds ()
%!  [~, ~, permutation] = lu ([1 2 3; 4 5 7; 9 1 1]);
%!  values = {1:3, 3:-1:1, 0.5:2.5, 2:2, 1:0, sub2ind([3 3], 1:3, 1:3), find([1 0 1 1]), find(ones (3, 1)), nthargout(2, @sort, [3 1 2]), ...
%!            eye(3), 2 * eye(3, "single"), 1i * eye(3), eye(3, 2), permutation, speye(3), sparse([1 2 3]), sparse(2), ...
%!            speye(3) > 0, 1i * speye(3), "abc", 'a', char([1 2 3]'), char(magic (3)), "", [], zeros(0, 3), true(3), ...
%!            complex([1 -2 3], 0), {1}, struct("f", 1), @sin};
%!endfunction
%!function arrays = partners ()
%!  arrays = {[1 Inf -3; NaN 5 6; 7 0 2], single(magic (3)), [2 -1 3], -2, Inf, magic(3) + 2i, uint8(magic (3)), magic(3) > 4};
%!endfunction
%!function check (f, inputs, varargin)
%!  saved = warning ();
%!  cleanup = onCleanup (@() warning (saved));
%!  warning ("off", "all");  # Fallbacks are allowed, and the host warns of many conversions
%!  warning ("off", "ottava:hostFallback");
%!  [~, message] = error_id (@() f (inputs{:}));
%!  ## The host has no assignment between some pairs of classes, where the device has.
%!  if (regexp (message, "^operator =")), return; endif
%!  ## The device takes sparse matrices with single ones too, as sparse.tst shows.
%!  if (any (cellfun (@issparse, inputs)) && any (cellfun ("isclass", inputs, "single")) && ! isempty (message)), return; endif
%!  ## These messages name the host's types, so the device's differ.
%!  if (regexp (message, "^binary operator|wrong type argument"))
%!    inputs{varargin{2}} = gpuArray (inputs{varargin{2}});
%!    assert (! strcmp (error_id (@() gather (f (inputs{:}))), "none"), "%s gave no error", func2str (f));
%!    return;
%!  endif
%!  try
%!    same_as_host (f, inputs, "error", "allowed", "result", "anywhere", "zeros", "either", varargin{:});
%!  catch failure
%!    error ("with a %s: %s", strjoin (cellfun (@typeinfo, inputs, "UniformOutput", false), " and a "), failure.message);
%!  end_try_catch
%!endfunction
%!function x = put (x, v, varargin), x(varargin{:}) = v; endfunction
%!function x = add_to (x, v), x += v; endfunction

%!test
%! for value = kinds ()
%!   for a = partners ()
%!     for f = {@(x, y) x + y, @(x, y) x .* y, @(x, y) x * y, @(x, y) x / y, @(x, y) x == y, @(x, y) x < y, @add_to, @mtimes, @max, @horzcat}(1:end - iscell (value{1}))
%!       ## In "abc" / (magic (3) + 2i), the host itself is 5 units from the exact 173 / 29.
%!       units = merge (any (func2str (f{1}) == "/") && ! isscalar (a{1}) && ! isscalar (value{1}), 16, 8);
%!       check (f{1}, [a, value], "device", 1, "norm", units);
%!       check (f{1}, [value, a], "device", 2, "norm", units);
%!     endfor
%!   endfor
%! endfor

%!test
%! for value = kinds ()
%!   for f = {@(x, k) x(k), @(x, k) x(k, :), @(x, k) put(x, 0, k), @(x, k) put(x, 1:3, 2, k)}
%!     check (f{1}, [{magic(3)}, value], "device", 1);
%!   endfor
%! endfor

%!test
%! for value = kinds ()
%!   for a = partners ()
%!     for at = {{2}, {":", ":"}, {1, ":"}}
%!       check (@(x, v) put (x, v, at{1}{:}), [a, value], "device", 1);
%!       if (! iscell (value{1}))
%!         check (@(x, v) put (x, v, at{1}{:}), [value, a], "device", 2);
%!       endif
%!     endfor
%!   endfor
%! endfor

## Null matrices delete, and only where they are written.
%!function x = deleted (x), x(1) = []; x(2) = ""; x(3) = ''; endfunction
%!test same_as_host (@deleted, {1:7});

## These stay on the device, so a loop over them takes no more than its turns.
%!test
%! same_as_host (@(x) put (put (x, "a", 2), sparse (4), 3), {1:4});
%! same_as_host (@(x) (x == "a") + ("b" - x) + x(sparse ([true false true]))(2), {96:98});
%! n = 3e5;  # Its full identity would take 720 GB
%! same_as_host (@(x) eye (n) * x + eye (n)(n:-1:1, :) * x, {(1:n)'});
%!test
%! joined = [{"name", 3}, gpuArray(1:2), gpuArray([])];
%! assert (cellfun (@isgpuarray, joined), [false false true]);
