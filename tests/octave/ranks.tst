## Several processes under mpirun, and several devices in one.

%!shared start
%! start = sprintf ("addpath ('%s', '%s', '%s'); ", in_checkout ("tests", "octave", "ranks"), fileparts (which ("in_ranks")), in_checkout ("examples"));

%!test in_new_octave ([start "messages ();"]);
%!testif ; has_mpi ()
%! in_ranks (2, [start "messages ();"], "OTTAVA_MPI_STAGED", "1");
%! in_ranks (3, [start "messages ();"]);

%!testif ; has_mpi ()
%! code = [start "field = wave_in_slabs (22, 30); if (spmdIndex () == 1), printf ('<%s>', hash ('md5', typecast (field(:), 'char')')); end"];
%! alone = regexp (in_new_octave (code){1}, '<\w{32}>', "match", "once");
%! assert (numel (alone), 34);
%! for count = [1 2 4]
%!   assert (regexp (in_ranks (count, code), '<\w{32}>', "match", "once"), alone);
%! endfor

## No failure of one rank leaves the others waiting, or writes their variables to a file.
%!testif ; has_mpi ()
%! [cleanup, folder] = with_files ();
%! for each = {"error ('the grid is too coarse')", "spmdBarrier ()", "the grid is too coarse"
%!             "kill (getpid (), 9)", "spmdReceive (2)", ""
%!             "exit (0)", "spmdReceive (2)", "rank 1 is waiting for rank 2, which has ended"
%!             "exit (0)", "spmdPlus (1)", "which has ended"
%!             "exit (0)", "spmdSend (zeros (999), 2)", "which has ended"}'
%!   [printed, status] = in_ranks (2, sprintf ("cd ('%s'); if (spmdIndex () == 2), %s; end, %s;", folder, each{1:2}));
%!   assert (status != 0 && (isempty (each{3}) || any (strfind (printed, each{3}))), "it printed: %s", printed);
%! endfor
%! assert (readdir (folder), {"."; ".."});

## Ctrl-C ends a wait, and the message can still be received.
%!testif ; has_mpi ()
%! code = ["if (spmdIndex () == 2), spmdReceive (1); spmdSend (magic (99), 1); exit (0); end;" ...
%!         "popen2 ('sh', {'-c', 'sleep 0.5; kill -INT $PPID; exec sleep 1 2>&-'});" ...
%!         "unwind_protect, spmdReceive (2); unwind_protect_cleanup," ...
%!         "spmdSend (0, 2); printf ('<%d>', isequal (spmdReceive (2), magic (99))); exit (0); end"];
%! assert (any (strfind (in_ranks (2, code), "<1>")));

%!testif ; has_mpi () && nthargout (2, @memory).PhysicalMemory.Available > 16e9 && gpuDevice ().AvailableMemory > 12e9
%! in_ranks (2, ["A = repmat (uint8 (spmdIndex ()), 2^31 + 9, 1); A(end) = 7;" ...
%!               "for place = {@(x) x, @gpuArray}, B = gather (spmdSendReceive (3 - spmdIndex (), 3 - spmdIndex (), place{1} (A)));" ...
%!               "assert ({numel(B), B(end), min(B), max(B(1:end-1))}, {2^31 + 9, 7, 3 - spmdIndex(), 3 - spmdIndex()}); clear B; end"]);

%!test
%! code = "try, spmdSize (); catch e, printf ('%s', e.message); end";
%! assert (regexp (in_new_octave (code, 1, "PMI_RANK", "0", "PMI_SIZE", "2", "OMPI_MCA_pml", "ob1"){1}, "2 processes were started, but"));

## An array moves between devices, and the loss of one leaves the other.
%!test
%! code = [start "gpuDevice (1); A = {magic(4) * 1i, int8(1:3), sparse([1 0; 0 2]), zeros(0, 3)}; G = cellfun (@gpuArray, A, 'UniformOutput', false);" ...
%!         "assert (gpuDevice (2).Index, 2); H = cellfun (@ottava.move, G, 'UniformOutput', false);" ...
%!         "assert (error_id (@() G{1} + H{1}), 'ottava:badArgument'); H{1}(1) = 0; assert (gather (G{1}), A{1}); A{1}(1) = 0;" ...
%!         "gpuDevice (1); assert (error_id (@() ottava_gateway ('loseDevice')), 'ottava:deviceLost');" ...
%!         "for f = {@() G{1} + 1, @() gather(G{2}), @() ottava.move(G{1}), @() gpuDevice(1)}, assert (error_id (f{1}), 'ottava:deviceLost'); end;" ...
%!         "for k = 1:4, assert (gather (H{k} * gpuArray (2)), 2 * A{k}); end; printf ('%d', gpuDevice ().Index);"];
%! assert (in_new_octave (code, 1, "OTTAVA_DEVICE", "cpu", "OTTAVA_CPU_DEVICES", "2", "CUDA_VISIBLE_DEVICES", ""), {"2"});
%!test
%! G = gpuArray (magic (3)) + 1;  gpuDevice ("cpu");
%! assert (gather (ottava.move (G) + gpuArray (1)), magic (3) + 2);
%! gpuDevice ([]);
%!error id=ottava:badArgument ottava.move (1)
