## Runs each kind of work that a watchdog's limit cuts. The data are whole numbers, so that the order
## of a sum does not matter.
function [results, launches] = long_launches ()
  whole = @(varargin) gpuArray (reshape (mod ((1:prod ([varargin{:}])) .^ 2, 7), varargin{:}));
  [a, square, pages] = deal (whole (1500, 1001), whole (600, 600), whole (20, 20, 9));
  lower = gpuArray (eye (300) + diag (ones (299, 1), -1));
  code = ["__global__ void f(double* y, int end) {" ...
          "  int block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);" ...
          "  if (block <= end) y[block] = block + 1e6 * gridDim.y; }"];
  [along_x, along_y] = deal (test_kernel (code, "", 1, [9000 2]), test_kernel (code, "", 1, [3 3000 2]));
  jobs = {@() exp(a) + a(:, 1), @() sum(a(:) .* (1:8)), @() sum(a), @() conv2(a, magic(5), "same"), ...
          @() medfilt2(a, [2 7]), @() arrayfun(@(x) x^2 + 1, a), @() arrayfun(@steps_to_one, a + 1), ...
          @() ottava.mandelbrot([1500 1500]), @() square' * (square + 1), @() pagemtimes(pages, pages), ...
          @() lower \ square(1:300, :), @() feval(along_x, zeros(18000, 1), 17999), ...
          @() feval(along_y, zeros(18000, 1), 17999), @() fault_of(@() feval(along_y, zeros(17999, 1), 17999))};
  for k = 1:numel (jobs)
    before = counter ("Launches");
    results{k} = gather (jobs{k} ());
    launches(k) = counter ("Launches") - before;
  endfor
endfunction

function count = steps_to_one (n)
  count = 0;
  while (n > 1)
    n = (1 - mod (n, 2)) * n / 2 + mod (n, 2) * (3 * n + 1);
    count++;
  endwhile
endfunction

## The message names the block, which lies in the last piece.
function message = fault_of (f)
  try
    f ();
  catch failure
    message = failure.message;
  end_try_catch
endfunction
