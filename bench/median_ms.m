## As gputimeit, without its layers of function handles, which are 5% of the shortest jobs.
function ms = median_ms (run, inputs, device)
  times = [];
  while (numel (times) < 6 || (sum (times(2:end)) < 0.25 && numel (times) < 200))
    result = [];
    start = tic ();
    result = run (inputs{:});
    wait (device);
    times(end+1) = toc (start);
  endwhile
  ms = 1e3 * median (times(2:end));
endfunction
