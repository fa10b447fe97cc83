## Asserts the promise for GOT = convn (A, F, SHAPE): the host's size, class and non-finite values,
## and an error in proportion to the largest input under each window.
function assert_convolution (got, a, f, shape)
  got = gather (got);
  assert (class (got), merge (isa (a, "single") || isa (f, "single"), "single", "double"));
  a = double (cast (a, class (got)));
  f = double (cast (f, class (got)));
  padded = pad (a, f, shape);
  if (numel (got) * numel (f) < 1e9)
    compare (got, convn (a, f, shape), padded, f);
    return;
  endif
  ## The host would take too long, so it checks slabs that are closer than the filter is wide.
  last = ndims (got);
  assert (size (got), size (padded) - size (f, 1:last) + 1);
  n = size (got, last);
  width = ceil (n / 300);
  for first = unique (round (linspace (0, n - width, min (25, ceil (n / 8)))))
    slab = along (padded, last, first + (1:width + size (f, last) - 1));
    compare (along (got, last, first + (1:width)), convn (slab, f, "valid"), slab, f);
  endfor
endfunction

function compare (got, want, padded, f)
  assert (size (got), size (want));
  finite = isfinite (want);
  assert (nnz (isfinite (got) != finite), 0);
  if (isreal (want))
    assert (isequaln (double (got(! finite)), want(! finite)));
  endif
  tolerance = merge (isa (got, "single"), 1e-5, 1e-13);
  bound = tolerance * sum (abs (f(isfinite (f)))) * window_peaks (padded, f);
  assert (nnz (abs (double (got(finite)) - want(finite)) > bound(finite)), 0);
endfunction

function part = along (a, d, range)
  at = repmat ({":"}, 1, max (ndims (a), d));
  at{d} = range;
  part = a(at{:});
endfunction

## Adds the zeros that make SHAPE a 'valid' convolution.
function a = pad (a, f, shape)
  for d = 1:ndims (f)
    k = size (f, d);
    ends = struct ("full", [k-1, k-1], "same", [k-1-floor(k/2), floor(k/2)], "valid", [0 0]).(shape);
    a = postpad (prepad (a, size (a, d) + ends(1), 0, d), size (a, d) + sum (ends), 0, d);
  endfor
endfunction

function peaks = window_peaks (padded, f)
  peaks = abs (padded);
  for d = 1:ndims (f)
    ## The width that each element covers doubles until it is the filter's.
    width = 1;
    while (width < size (f, d))
      step = min (width, size (f, d) - width);
      n = size (peaks, d);
      peaks = max (along (peaks, d, 1:n-step), along (peaks, d, 1+step:n));
      width += step;
    endwhile
  endfor
endfunction
