function jobs = array_jobs (on_gpu)
  [n, type] = deal (merge (on_gpu, 8192, 4096), merge (on_gpu, "single", "double"));
  size_in_bytes = n^2 * sizeof (zeros (1, type));
  ## Name, the call, how many inputs, and how many arrays it must read or write.
  rows = {"expression", @(a, b, c) exp (-a .* a) .* sin (b) + sqrt (c) * 2 - a ./ (b + 1), 3, 4
          "fused sum", @(a, b) sum (((a - b) .^ 2)(:)), 2, 2
          "permute", @(a) permute (reshape (a, n / 16, n / 16, 256), [3 1 2]), 1, 2
          "sum 1", @(a) sum (a, 1), 1, 1
          "sum 2", @(a) sum (a, 2), 1, 1
          "cumsum 1", @(a) cumsum (a, 1), 1, 2
          "cumsum 2", @(a) cumsum (a, 2), 1, 2
          "cumsum vector", @(a) cumsum (a(:)), 1, 2
          "sort columns", @sort, 1, 2
          "sort vector", @(a) sort (a(:)), 1, 2
          "stencil", @(u) u(1:end-2, 2:end-1) + u(3:end, 2:end-1) + u(2:end-1, 1:end-2) ...
                          + u(2:end-1, 3:end) - 4 * u(2:end-1, 2:end-1), 1, 2};
  jobs = {};
  for row = rows'
    [kind, run, count, passes] = row{:};
    job = new_job (sprintf ("%s %d^2 %s", kind, n, type), "kind", kind, "run", run, "precision", type,
                   "inputs", @() arrayfun (@(~) rand (n, type), 1:count, "UniformOutput", false),
                   "check", @(varargin) agrees (run, varargin{:}), "bytes", passes * size_in_bytes,
                   "parameters", struct ("n", n));
    if (strncmp (kind, "sort", 4))
      job.check = @is_sorted_copy;
    elseif (! on_gpu)
      job.plain = run;
    endif
    jobs{end+1} = job;
  endfor

  if (on_gpu)
    [jobs{1}.target_ms, jobs{2}.target_ms] = deal (0.45, 0.25);
    for k = 3:numel (jobs)
      jobs{k}.target_speedups = struct ("CuPy", 1, "PyTorch", 1);
    endfor
  else
    jobs{1}.target_speedups = struct ("numexpr", 2, "Octave", 10);
  endif
  add = @repeated_sum;
  jobs{end+1} = new_job ("1000 additions of 16 elements", "kind", "additions", "inputs", @() {rand(1, 16)},
                         "run", @(a) add (a, 1000), "check", @(c, a) isequal (c, add (a, 1000)),
                         "plain", @(a) add (a, 1000), "target_ms", 4 * on_gpu);
  jobs{end+1} = new_job ("100000 additions of 16 elements", "inputs", @() {rand(1, 16)},
                         "run", @(a) add (a, 1e5), "check", @(c, a) isequal (c, add (a, 1e5)));
endfunction

function x = repeated_sum (a, count)
  x = a;
  for k = 1:count
    x = x + a;
  endfor
endfunction

function right = agrees (run, result, varargin)
  want = run (cellfun (@double, varargin, "UniformOutput", false){:});
  tolerance = merge (isa (result, "single"), 1e-5, 1e-12) * norm (want(:), Inf);
  right = size_equal (result, want) && norm (double (result(:)) - want(:), Inf) <= tolerance;
endfunction

## Sorting on the host would take many seconds.
function right = is_sorted_copy (result, a)
  a = reshape (a, size (result));
  right = all (diff (result)(:) >= 0) && norm (sum (result, "double") ./ sum (a, "double") - 1, Inf) < 1e-9;
endfunction
