## Runs COUNT statements, drawn from every operation, of which one in eight is an error. Afterwards the
## arrays' memory must be what it was before, and the process must not have grown since the first quarter,
## except by the kernels that new orders bring to a GPU, which take just under 1/8 MiB each. It stops early after SECONDS.
function figures = soak (count, seconds = Inf)
  start = tic ();
  host = operation_inputs ();
  statements = operations ();
  ## What takes milliseconds is left out of most rounds.
  slow = ! cellfun (@isempty, regexp (statements, 'register|check|feval|arrayfun|repmat \(u|corr2|porkchop|conv[2n]|filter2|cudaconv', "once"));
  errors = {"y = a + v(1:3);", "y = a(0);", "a(1:3) = v;", "y = gather (sqrt (-a));", "y = gather (a(i + 2000));", ...
            "a(i - 0.5) = 1;", "y = zeros (2^50, 1, 'like', a); y(1) = 1;", "y = reshape (p, 7, []);", ...
            "y = conv2 (a, t, 'half');", "y = arrayfun (@(e) {e}, a);", "y = feval (k, v, v);", "y = [a; v];"};
  setup = operation_inputs (strjoin (statements));
  ## One that changes its inputs makes them again.
  changes = ! strncmp (statements, "y", 1) & ! strncmp (statements, "[", 1);
  statements(changes) = strcat (statements(changes), cellfun (@operation_inputs, statements(changes), "UniformOutput", false));
  in_use = counter ("BytesInUse");
  figures = struct ("statements", 0, "errors", 0);
  resident = kernels = [];
  for round = 0:count
    chosen = statements(! slow | mod (round, 20) == 0);
    wrong = errors(randi (numel (errors), 1, ceil (numel (chosen) / 7)));
    run_round (host, setup, [chosen, wrong], numel (chosen));
    figures.statements += numel (chosen) + numel (wrong);
    figures.errors += numel (wrong);
    assert (counter ("BytesInUse"), in_use);
    resident(end+1) = str2double (regexp (fileread ("/proc/self/status"), 'VmRSS:\s*(\d+)', "tokens", "once"){1}) / 1024;
    kernels(end+1) = on_gpu () * counter ("Compilations");
    if (figures.statements >= count || toc (start) > seconds)
      break;
    endif
  endfor
  figures.resident_mib_by_quarter = resident(ceil ((1:4) / 4 * end));
  figures.cached_mib = counter ("BytesCached") / 2^20;
  figures.new_kernels = kernels(end) - kernels(ceil (end / 4));
  assert (diff (figures.resident_mib_by_quarter([1 4])) < 4 + figures.new_kernels / 8, "the process grew: %s MiB",
          mat2str (figures.resident_mib_by_quarter, 4));
endfunction

## The first GOOD statements must work, and the rest fail. They run in random order.
function run_round (host, setup, statements, good)
  eval (setup);
  for place = randperm (numel (statements))
    failed = false;
    y = [];
    try
      eval (statements{place});
      y = gather (y);
    catch failure
      failed = true;
    end_try_catch
    if (failed && place <= good)
      error ("%s failed: %s", statements{place}, failure.message);
    elseif (! failed && place > good)
      error ("%s did not fail", statements{place});
    endif
  endfor
endfunction
