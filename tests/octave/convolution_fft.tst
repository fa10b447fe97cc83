## Large filters, which go through tiled FFTs. Working memory shows that they did.

%!function check_transformed (a, f, shape)
%!  [g, h] = deal (gpuArray (a), gpuArray (f));
%!  ottava.stats ("reset");
%!  c = convn (g, h, shape);
%!  assert (counter ("PeakBytes") - counter ("BytesInUse") > 16 * numel (f));
%!  assert_convolution (c, a, f, shape);
%!endfunction

%!test
%! for shape = {"full", "same", "valid"}
%!   check_transformed (randn (1300, 1111, "single"), randn (63, 70), shape{1});
%! endfor
%!test check_transformed (rand (1200, 1000), rand (80, 65), "same");
%!test check_transformed (random_array ([900 700], "complex single"), randn (64), "same");
%!test check_transformed (randn (900, 700), random_array ([64 64], "complex double"), "full");
%!test check_transformed (randn (400, 300, 21, "single"), randn (64), "same");
%!test check_transformed (randn (1, 7e5), randn (1, 6000), "same");
%!test check_transformed (randn (300, 12000, "single"), randn (1, 4500), "valid");
%!test check_transformed (randn (110, 100, 90, "single"), randn (21, 20, 19), "same");

## The worst cases for a transform's rounding: one tap, a constant, and a matched wave.
%!test
%! f = zeros (64, "single");  f(9, 40) = 1;
%! check_transformed (sign (randn (1200, "single")), f / 3, "same");
%!test
%! wave = single (cos (0.7 * (1:1200)' + 2.1 * (1:1200)));
%! check_transformed (wave, wave(1:64, 1:64), "same");
## A GPU gives this volume sides that are not powers of 2.
%!test
%! f = zeros (21, 21, 21, "single");  f(3, 20, 9) = 1 / 3;
%! check_transformed (sign (randn (136, 72, 92, "single")), f, "same");

## Bright, dim, black and broken regions side by side.
%!test
%! for type = {"single", "double"}
%!   a = rand (1500, 1400, type{1});
%!   a(1:200, 1:200) *= 1e-9;  a(700:900, 1:300) = 0;  a(1400, 1300) = 1e20;
%!   a(300, 900) = NaN;  a(1000, 600) = -Inf;
%!   check_transformed (a, rand (65), "same");
%! endfor
%!test
%! for scale = single ([1e-36 1e33])
%!   check_convn (scale * rand (1100, "single"), rand (64), "same");
%! endfor

## Integers stay exact, even beside a fraction.
%!test
%! a = randi (255, 1200, 1100);  f = randi ([-9 9], 65);
%! assert (isequal (gather (conv2 (gpuArray (uint8 (a)), f, "same")), conv2 (a, f, "same")));
%! a(600, 600) = 0.5;
%! whole = conv2 (double (a == 0.5), ones (65), "same") == 0;
%! assert (isequal (cudaconv (a, f)(whole), conv2 (a, f, "same")(whole)));
%! a = single (round (a));
%! assert (isequal (cudaconv (a, f), conv2 (a, f, "same")));
%!test
%! a = randn (1200, 1100);  f = randn (64, 66);
%! assert_convolution (filter2 (f, gpuArray (a)), a, rot90 (f, 2), "same");
%! assert (isequal (cudaconv (a, f), cudaconv (a, f)));
