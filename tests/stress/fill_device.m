## Fills a GPU to the last megabyte, and then does what needs memory from CUDA itself: new kernels,
## cuFFT, cuBLAS and sorting. Each must work or raise ottava:outOfMemory, and work once an array is freed.
function bytes = fill_device ()
  assert (on_gpu ());
  held = {};
  for length = 2 .^ [32 28 24 20]
    try
      while (true)
        held{end+1} = allocated (length);
      endwhile
    catch failure
      assert (failure.identifier, "ottava:outOfMemory");
    end_try_catch
  endfor
  bytes = counter ("BytesInUse");
  a = magic (30);
  jobs = {@(x) sort (x * x), @(x) round (real (ifft2 (fft2 (x))))};
  for job = jobs
    assert (ismember (error_id (@() gather (job{1} (gpuArray (a)))), {"none", "ottava:outOfMemory"}));
  endfor
  held(1) = [];
  cellfun (@(job) same_as_host (job, {a}), jobs);
endfunction

## An array takes no memory until its data are needed.
function array = allocated (length)
  array = zeros (length, 1, "uint8", "gpuArray");
  wait (gpuDevice ());
endfunction
