## Stands for the function NAME in the tests that replay_tests runs. It gives the host's answer,
## after comparing the device's: with every array on the device, and then with only the first.
function varargout = replay_call (name, varargin)
  global replayed;
  arrays = find (cellfun (@(x) (isnumeric (x) || islogical (x)) && ! issparse (x), varargin));
  if (! isfield (replayed.seen, name))
    replayed.seen.(name) = 0;
  endif
  number = ++replayed.seen.(name);
  most_calls = 100;  # Some tests call their function in a long loop
  if (! isempty (arrays) && number <= most_calls && sum (cellfun (@numel, varargin)) < 1e6)
    compare (name, number, varargin, arrays, nargout);
    if (numel (arrays) > 1)
      compare (name, -number, varargin, arrays(1), nargout);
    endif
  endif
  [varargout{1:nargout}] = str2func (name) (varargin{:});
endfunction

function compare (name, number, inputs, arrays, outputs)
  global replayed;
  placed = inputs;
  placed(arrays) = cellfun (@gpuArray, inputs(arrays), "UniformOutput", false);
  inputs(arrays) = cellfun (@gather, placed(arrays), "UniformOutput", false);
  [want, want_error] = attempt (name, inputs, outputs);
  before = counter ("HostFallbacks");
  [got, got_error, stayed] = attempt (name, placed, outputs);
  problem = "";
  if (! isempty (want_error) || ! isempty (got_error))
    problem = error_difference (got_error, want_error);
  elseif (replayed.package && ! stayed)
    problem = "the result is not a gpuArray";
  else
    problem = value_difference (got, want);
  endif
  replayed.calls++;
  if (! isempty (problem) && ! listed_difference (name, inputs, got_error, want_error, problem))
    shown = regexprep (evalc ("disp (cellfun (@describe, inputs, 'UniformOutput', false))"), '\s+|\[\d+,\d+\] =', " ");
    replayed.problems{end+1} = sprintf ("%s: %s #%d %.200s: %.300s\n", replayed.file, name, number, shown, problem);
  elseif (isempty (problem) && isempty (want_error) && counter ("HostFallbacks") == before)
    replayed.on_device{end+1} = sprintf ("%s #%d", name, number);
  endif
endfunction

function text = describe (x)
  text = sprintf ("%s%s", class (x), mat2str (size (x)));
  if ((isnumeric (x) || islogical (x) || ischar (x)) && numel (x) < 10 && ismatrix (x))
    text = mat2str (full (x), 5, "class");
  endif
endfunction

## Both runs draw the same random numbers.
function [results, failure, stayed] = attempt (name, inputs, outputs)
  generators = {@rand, @randn, @rande, @randg, @randp};
  states = cellfun (@(f) f ("state"), generators, "UniformOutput", false);
  [results, failure, stayed] = deal ({}, [], true);
  try
    [results{1:outputs}] = str2func (name) (inputs{:});
    stayed = ! any (cellfun (@(x) (isnumeric (x) || islogical (x)) && ! issparse (x) && ! isgpuarray (x), results));
    results = gather_within (results);
  catch failure
  end_try_catch
  cellfun (@(f, state) f ("state", state), generators, states);
endfunction

function x = gather_within (x)
  if (iscell (x))
    x = cellfun (@gather_within, x, "UniformOutput", false);
  elseif (isstruct (x))
    x = cell2struct (gather_within (struct2cell (x)), fieldnames (x));
  else
    x = gather (x);
  endif
endfunction

## Ottava's own message about an argument may stand for the host's.
function problem = error_difference (got, want)
  problem = "";
  if (isempty (got))
    problem = ["no error, where the host says ", want.message];
  elseif (isempty (want))
    problem = got.message;
  elseif (! strcmp (got.identifier, "ottava:badArgument") && ! same_error (got, want))
    problem = sprintf ("'%s', where the host says '%s'", got.message, want.message);
  endif
endfunction

## Floats must agree to half their digits, relative to the largest, since many of these tests are
## badly conditioned.
function problem = value_difference (got, want)
  problem = "";
  if (! strcmp (class (got), class (want)) || ! size_equal (got, want) || issparse (got) != issparse (want))
    problem = sprintf ("%s%s, not %s%s", class (got), mat2str (size (got)), class (want), mat2str (size (want)));
  elseif (isstruct (want))
    problem = value_difference (struct2cell (got), struct2cell (want));
  elseif (iscell (want))
    problem = ["", cellfun(@value_difference, got, want, "UniformOutput", false){:}];
  elseif (isnumeric (want) || islogical (want) || ischar (want))
    if (issparse (want))
      stored = find (got != 0 | want != 0);  # The full matrix may take terabytes
      [got, want] = deal (got(stored), want(stored));
    endif
    [got, want] = deal (full (got(:)), full (want(:)));
    right = got == want;
    if (isfloat (want))
      right |= isnan (got) & isnan (want) | abs (got - want) <= sqrt (eps (class (want))) * max ([1e-6; abs(want(isfinite (want)))]);
    endif
    k = find (! right, 1);
    if (k)
      problem = sprintf ("element %d is %s, not %s. ", k, num2str (got(k), 17), num2str (want(k), 17));
    endif
  endif
endfunction
