## Launches that are cut for a display's watchdog give what whole ones do.

%!test
%! [cleanup, folder] = with_files ();
%! file = fullfile (folder, "results");
%! code = sprintf ("addpath ('%s'); [cut, pieces] = long_launches (); save ('-binary', '%s', 'cut', 'pieces');",
%!                 fileparts (which ("long_launches")), file);
%! in_new_octave (code, 1, "OTTAVA_WATCHDOG", "1e-9");
%! load (file);
%! [whole, launches] = long_launches ();
%! assert (isequal (cut, whole), "these differ: %s", mat2str (find (! cellfun (@isequal, cut, whole))));
%! if (on_gpu () && isempty (getenv ("OTTAVA_WATCHDOG")) && ! gpuDevice ().KernelExecutionTimeout)
%!   assert (all (pieces > launches), "%s", mat2str ([pieces; launches]));
%! endif

%!testif ; on_gpu ()
%! code = "try, gpuDevice (); catch e, puts (e.message); end";
%! assert (regexp (in_new_octave (code, 1, "OTTAVA_WATCHDOG", "soon"){1}, "OTTAVA_WATCHDOG must be a number"));
