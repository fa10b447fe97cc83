## Choosing, querying and resetting devices.

%!test
%! d = gpuDevice ();
%! assert (d.Backend, getenv ("OTTAVA_DEVICE"));
%! assert (all (ismember ({"Name", "Index", "ComputeCapability", "FreeMemory", "MaxThreadBlockSize", ...
%!                         "MaxShmemPerBlock", "MultiprocessorCount", "SIMDWidth"}, fieldnames (d))));
%! assert (d.AvailableMemory > 0 && d.AvailableMemory <= d.TotalMemory);
%! assert (d.MaxGridSize(2), 65535);
%! assert (any (strfind (evalc ("d"), d.Name)));
%! d.wait ();
%!error <no property 'Nme'> d = gpuDevice (); d.Nme
%!error <read-only> d = gpuDevice (); d.Name = "mine";
%!assert (numel (gpuDeviceTable ()), gpuDeviceCount ())
%!assert (canUseGPU (), gpuDeviceCount () > 0)
%!assert (regexp (evalc ("validateGPU"), '\nCPU +ok .*\nCache +ok'))
%!test
%! for bad = {@() gpuDevice(1.5), @() gpuDevice("tpu"), @() gpuDevice([1 2]), @() gpuDevice({})}
%!   assert (error_id (bad{1}), "ottava:badArgument");
%! endfor
%!error id=ottava:noDevice gpuDevice (0)

%!test
%! g = gpuArray (1:3);
%! reset (gpuDevice ());
%! assert (! existsOnGPU (g));
%! assert ([counter("BytesInUse"), counter("BytesCached")], [0 0]);
%! assert (error_id (@() conv2 (g, 1)), "ottava:invalidArray");
%! assert (any (strfind (evalc ("g"), "reset")));
%! g = gpuArray (1);
%! assert (existsOnGPU (g));
%! gpuDevice ([]);
%! assert (! existsOnGPU (g));

%!testif ; canUseGPU ()
%! gpuDevice (1);  a = gpuArray (1:3);
%! gpuDevice ("CPU");  b = gpuArray (2);
%! assert (gather (conv2 (a, 2)), [2 4 6]);
%! assert (error_id (@() conv2 (a, b)), "ottava:badArgument");
%! gpuDevice ([]);

%!test
%! assert (gputimeit (@() pause (0.01)) >= 0.01);
%! assert (gputimeit (@() deal (1, 2), 2) > 0);
## Pending work is done inside the timing, wherever its result is kept.
%!test
%! g = gpuArray (ones (100));  before = counter ("BytesInUse");  ottava.stats ("reset");
%! gputimeit (@() g + 1);
%! assert (counter ("PeakBytes") - before, 8e4);
%! kept = {g + 1, struct("a", g + 2)};
%! wait (gpuDevice ());
%! assert (counter ("BytesInUse") - before, 16e4);
