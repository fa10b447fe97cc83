## Calls ACTION on a freshly reset device that has only BYTES of memory.
function with_memory_limit (bytes, action)
  setenv ("OTTAVA_MEMORY_LIMIT", num2str (bytes));
  unwind_protect
    reset (gpuDevice ());
    ottava.stats ("reset");
    action ();
  unwind_protect_cleanup
    unsetenv ("OTTAVA_MEMORY_LIMIT");
    reset (gpuDevice ());
  end_unwind_protect
endfunction
