## Runs CODE in COUNT new Octave processes at once, with the environment variables given as pairs.
## Returns what each printed, after asserting that it ended well.
function printed = in_new_octave (code, count = 1, varargin)
  settings = strcat (varargin(1:2:end), "=", varargin(2:2:end));
  command = [settings, {"octave-cli", "--norc", "--no-history", "--quiet", "--eval", code}];
  for k = 1:count
    [input, output(k), process(k)] = popen2 ("env", command, true);
    fclose (input);
  endfor
  for k = 1:count
    printed{k} = fread (output(k), Inf, "*char")';
    fclose (output(k));
    [~, status] = waitpid (process(k));
    assert (status, 0);
  endfor
endfunction
