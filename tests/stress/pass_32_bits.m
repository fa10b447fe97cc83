## Takes an array of more than 2^31 elements through each family of operations that needs from LEAST to
## MOST gigabytes. It is zero but for its last two columns, which lie past 2^31, and which the host has
## as h. Each row below has the gigabytes, the device's statement, the host's answer, and a tolerance.
function figures = pass_32_bits (most, least = 0)
  cases = {
    5,  "y = a .* 2 + uint8 (1); wait (gpuDevice ()); y = last (y)",          "h .* 2 + 1",            0
    5,  "y = last (gpuArray (gather (a)))",                                   "h",                     0
    5,  "y = a'; wait (gpuDevice ()); y = y(end-1:end, :)",                   "h'",                    0
    5,  "y = last ([a(:, 1), a])",                                            "h",                     0
    5,  "y = last (circshift (a, 3))",                                        "circshift (h, 3)",      0
    5,  "y = last (triu (a))",                                                "triu (h, 2 - width)",   0
    5,  "y = last (repmat (gpuArray (h), 1, width / 2))",                     "h",                     0
    5,  "y = a; y(y > 4) = 1; y = last (y)",                                  "merge (h > 4, 1 + 0 * h, h)", 0
    5,  "y = a(a > 4)",                                                       "h(h > 4)",              0
    5,  "y = a; y(:, 1) = []; y = last (y)",                                  "h",                     0
    3,  "y = [last(sum (a))'; sum(a, 2); nnz(a)]",                            "[sum(h)'; sum(h, 2); nnz(h)]", 0
    3,  "y = last ([mean(a); var(single (a))])",                              "[mean(h); var(double (h))]", 1e-5
    5,  "y = last (diff (a))",                                                "diff (h)",              0
    5,  "y = last (arrayfun (@(x) x * x + 1, a))",                            "h .* h + 1",            0
    5,  "y = ottava.register (circshift (page, [1 2]), reshape (a, 256, 256, [])); y = y(end, :)", "[-1 -2]",               0
    7,  "y = last (padarray (a, [2 0], 'symmetric'))", "h([2 1 1:end end end-1], :)", 0
    7,  "y = last (imerode (a, ones (3, 1)))", "min (h, min (h([1 1:end-1], :), h([2:end end], :)))", 0
    7,  "y = last (medfilt2 (a, [3 1], 'replicate'))", "median (cat (3, h, h([1 1:end-1], :), h([2:end end], :)), 3)", 0
    7,  "y = imhist (a)(2:10)", "accumarray (double (h(:)) + 1, 1)(2:end)", 0
    7,  "k = test_kernel (twice, '', 256, numel (a) / 256); y = last (feval (k, a))", "2 * h",         0
    7,  "y = last (imfilter (a, [1; 2; 1]))", "conv2 (h, [1; 2; 1], 'same')", 0
    7,  "y = last (imdilate (a, ones (15, 1)))", "movmax (h, 15)", 0
    7,  "y = last (imresize (a, [2^15, width], 'nearest'))", "h(2:2:end, :)", 0
    7,  "y = last (sum (cosd (90 * single (a)) + polyval ([1 2 3], single (a))))", "sum (cosd (90 * double (h)) + polyval ([1 2 3], double (h)))", 1e-6
    12, "y = last (median (a))", "median (h)", 0
    12, "y = last (cumsum (single (a(:))), 2^16)",                            "cumsum (double (h(:)))", 0
    12, "y = last (ones (2, 2^16, 'single') * single (a))",                   "[1; 1] * sum (h)",      0
    12, "gpurng (1); y = rand (size (a), 'single', 'gpuArray'); wait (gpuDevice ()); y = y(end-9:end)(:)", ...
        "random_from (numel (a) - 10)", 0
    12, "y = last (ottava.julia (size (a), 0, 'Center', -3, 'Span', [1 6], 'Precision', 'single', 'MaxIterations', 2))", ...
        "2 * ones (size (h))", 0
    30, "y = last (kron (gpuArray.ones (1, width / 2, 'uint8'), gpuArray (h)))", "h", 0
    30, "y = sort (reshape (a, 8, []))(:, end)", "sort (h(end-7:end)')", 0
    30, "y = last (cummax (a(:)), 2^16)",                                     "cummax (h(:))",         0
    30, "y = last (filter (1, [1 -0.5], single (a)))",                        "filter (1, [1 -0.5], single (h))", 1e-6
    30, "y = last (conv2 (a, single (magic (3)), 'same'))",                   "conv2 (h, magic (3), 'same')", 0
    30, "y = last (interp1 (single (0:20) .^ 2, single (a) + 1))",            "single (h) .^ 2",       1e-6
    30, "y = last (ottava.sample (ottava.texture (uint8 (20:-1:0)), single (a) + 0.5))", "20 - h",     0
    30, "y = ottava.translate (reshape (single (a), 256, 256, []), [1 2]); y = y(:, :, end)", "circshift (page, [1 2])", 1e-5
    30, "y = last (ismember (a, [2 3 5]))", "ismember (h, [2 3 5])", 0
    30, "y = histc (a(:), 1:9)", "histc (h(:), 1:9)", 0
    30, "y = gradient (single (a(:)))(end-9:end)", "gradient (single (h(:)))(end-9:end)", 0
    50, "y = last (movmean (single (a), 3))", "movmean (single (h), 3)", 1e-6
    50, "y = median (a(:))", "0", 0
    50, "y = last (sort (a(:)), 2^16)",                                       "sort (h(:))",           0
    50, "y = unique (a)",                                                     "unique ([0; h(:)])",    0
    50, "y = last (fft (single (a(2:end, :))))",       "fft (single (h(2:end, :)))", 1e-5
    60, "y = last (ifft (fft (single (a))))",                                 "h",                     1e-5
    60, "y = ottava.porkchop (orbit (2^16, 0), orbit (width, 4), 1); y = y(end)", ...
        "ottava.porkchop (orbit (2^16, 0)(end, :), orbit (width, 4)(end, :), 1)", 1e-12
    75, "y = accumarray (a(:) + 1, 1)(2:end)",                                "accumarray (double (h(:)) + 1, 1)(2:end)", 0
  };
  rand ("state", 1);
  h = randi ([0 9], 2^16, 2, "uint8");
  page = reshape (h(:, 2), 256, 256);
  width = 2^15 + 2;
  twice = "__global__ void f(unsigned char* y) { y[blockIdx.x * size_t(256) + threadIdx.x] *= 2; }";
  orbit = @(count, start) (start + (1:count)' / count) * [1 0 0 0 0 0 0] + [0, cos(start), sin(start), 0, 0 1 0];
  a = zeros (2^16, width, "uint8", "gpuArray");
  a(:, end-1:end) = h;
  figures = problems = "";
  for row = cases([cases{:, 1}] >= least & [cases{:, 1}] <= most, :)'
    [~, statement, answer, tolerance] = row{:};
    start = tic ();
    ottava.stats ("reset");
    try
      eval ([statement, ";"]);
      [got, want] = deal (double (gather (y)), double (eval (answer)));
      assert (size_equal (got, want) && all (abs (got(:) - want(:)) <= tolerance * max (abs (want(:)))), "is wrong");
    catch failure
      problems = [problems, statement, ": ", failure.message, "\n"];
    end_try_catch
    y = [];
    figures = [figures, sprintf("%5.1f s %5.1f GB  %s\n", toc (start), counter ("PeakBytes") / 1e9, statement)];
  endfor
  assert (isempty (problems), "%s%s", figures, problems);
endfunction

## The last two columns, or for a column as many elements as two of LENGTH.
function y = last (x, length)
  if (nargin == 1)
    y = x(:, end-1:end);
  else
    y = x(end-2*length+1:end);
  endif
endfunction

function y = random_from (position)
  gpurng (1);
  rand (position, 1, "single", "gpuArray");
  y = gather (rand (10, 1, "single", "gpuArray"));
endfunction
