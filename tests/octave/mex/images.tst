## The image and signal functions give the packages' answers through the toolbox too.

%!testif ; has_packages ()
%! cleanup = with_package ("image");
%! for a = test_images ([20 23])([1 3])
%!   for f = {@(x) padarray(x, [2 3], "symmetric"), @(x) imfilter(x, magic (3) / 45, "replicate"), @(x) imresize(x, 0.5), @(x) imresize(x, 1.7), ...
%!            @(x) imrotate(x, 20, "bilinear"), @(x) ordfilt2(x, 2, ones (3)), @stdfilt, @wiener2, @(x) imtophat(x, ones (4)), ...
%!            @(x) bwlabel(x > x(1)), @(x) bwdist(x > x(1), "cityblock"), @imgradient, @imhist, @histeq, @imadjust, @graythresh, ...
%!            @mat2gray, @(x) psnr(x, flipud (x)), @im2uint16, @imcomplement, @(x) rgb2gray(cat (3, x, x, x)), @(x) iradon(radon (x), [], "linear", "none")}
%!     same_as_host (f{1}, a, "norm", 256);
%!   endfor
%!   ## Octave 9's std of integers is wrong.
%!   same_as_host (@std2, a, "host", @(x) std2 (merge (isfloat (x), x, double (x))), "norm", 256);
%! endfor
%! a = rand (9);
%! assert (on_device (@(x) imboxfilt (x, 3, "Padding", 0), a), conv2 (a, ones (3) / 9, "same"), 1e-15);
%! assert (on_device (@(x) imwarp (x, ones (9, 9, 2)), a)(1:8, 1:8), a(2:9, 2:9));
%! warning ("off", "ottava:hostFallback", "local");
%! same_as_host (@(x) imerode (x, []), {a});

%!testif ; has_packages ()
%! cleanup = with_package ("signal");
%! for f = {@dct, @idct2, @(x) fftfilt(1:3, x), @(x) filtfilt([1 2], [1 0.5], x), @(x) sosfilt([1 2 1 1 0.5 0], x), @medfilt1, ...
%!          @hilbert, @xcorr, @(x) cconv(x, x), @(x) resample(x, 3, 2), @(x) upsample(x, 2), @(x) downsample(x, 2), @(x) specgram(x, 8)}
%!   same_as_host (f{1}, {randn(40, 1)}, "norm", 128);
%! endfor
