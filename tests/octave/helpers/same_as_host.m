## Asserts that F gives the same on gpuArrays as on the host arrays INPUTS: outputs of the same class,
## size and value, or an error with the same identifier. Options, as pairs:
##   "outputs"  how many to ask for
##   "device"   which inputs to put on the device; by default all
##   "ulps"     the tolerance, in units of each value's last place
##   "norm"     the tolerance, in units of the largest value's last place
##   "host"     another function, to give the host's answer
function same_as_host (f, inputs, varargin)
  options = struct ("outputs", 1, "device", 1:numel (inputs), "ulps", 0, "norm", 0, "host", f);
  for k = 1:2:numel (varargin)
    options.(varargin{k}) = varargin{k+1};
  endfor
  placed = inputs;
  placed(options.device) = cellfun (@gpuArray, inputs(options.device), "UniformOutput", false);
  [want, want_id] = attempt (options.host, inputs, options.outputs);
  [got, got_id, message] = attempt (f, placed, options.outputs);
  problem = "";
  if (! strcmp (got_id, want_id))
    problem = sprintf ("error '%s' (%s), where the host gives '%s'", got_id, message, want_id);
  elseif (strcmp (want_id, "none"))
    for k = numel (got):-1:1
      problem = [difference(got{k}, want{k}, options, inputs), problem];
    endfor
  endif
  if (! isempty (problem))
    described = cellfun (@(x) sprintf (" %s%s%s", merge (iscomplex (x), "complex ", ""), class (x),
                                       mat2str (size (x))), inputs, "UniformOutput", false);
    error ("%s of%s: %s", func2str (f), [described{:}], problem);
  endif
endfunction

function [results, id, message] = attempt (f, inputs, outputs)
  results = cell (1, outputs);
  id = message = "none";
  try
    [results{:}] = f (inputs{:});
    if (isgpuarray (inputs{1}) && ! isgpuarray (results{1}))
      error ("test:host", "the result is not a gpuArray");
    endif
    [results{:}] = gather (results{:});
  catch failure
    [id, message] = deal (failure.identifier, failure.message);
  end_try_catch
endfunction

function problem = difference (got, want, options, inputs)
  problem = "";
  if (! strcmp (class (got), class (want)) || ! size_equal (got, want))
    problem = sprintf ("%s%s, not %s%s. ", class (got), mat2str (size (got)), class (want), mat2str (size (want)));
    return;
  endif
  [got, want] = deal (full (got)(:), full (want)(:));
  right = got == want;
  if (isfloat (want))
    scale = max ([0; abs(want(isfinite (want)))]);
    right |= isnan (got) & isnan (want) | abs (got - want) <= options.ulps * eps (abs (want)) + options.norm * eps (scale);
  endif
  k = find (! right, 1);
  if (k)
    problem = sprintf ("%d differ; element %d is %s, not %s. ", nnz (! right), k, num2str (got(k), 20), num2str (want(k), 20));
    for x = inputs(cellfun (@numel, inputs) == numel (want))
      problem = [problem, num2str(x{1}(k), 17), " "];
    endfor
  endif
endfunction
