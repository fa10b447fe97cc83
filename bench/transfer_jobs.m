function jobs = transfer_jobs (on_gpu)
  jobs = {};
  if (on_gpu)
    common = {"inputs", @() {rand(8192, "single")}, "check", @isequal, "bytes", 2^28};
    jobs = {new_job("upload 256 MiB", common{:}, "kind", "upload", "run", @gpuArray,
                    "on_device", false, "target_ms", 20), ...
            new_job("gather 256 MiB", common{:}, "kind", "gather", "run", @gather, "target_ms", 35)};
  endif
endfunction
