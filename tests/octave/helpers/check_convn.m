function check_convn (a, f, shape)
  assert_convolution (convn (gpuArray (a), f, shape), a, f, shape);
endfunction
