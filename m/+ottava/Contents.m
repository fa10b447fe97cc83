% OTTAVA  gpuArray, arrayfun and CUDAKernel, on an NVIDIA GPU or on all the CPU's cores.
%   Wrap the input in gpuArray, leave the rest of the code as it is, and gather the result.
%
%   Example:
%     G = gpuArray(rand(500, 'single'));
%     B = conv2(G, ones(5) / 25, 'same');
%     spread = gather(std(B(:)));
%
%   Arrays
%     gpuArray, gather         - Move an array to the device, and back.
%     isgpuarray               - Tell whether an array is on a device.
%     underlyingType           - Give the class of the elements, where class says 'gpuArray'.
%     gpurng                   - Seed the device's random numbers.
%     pagefun, pagemtimes      - Apply a matrix operation to each page of a stack.
%     cudaconv                 - Filter each page of a stack.
%     methods('gpuArray')      - List what runs on the device: arithmetic, transforms, statistics,
%                                dense and sparse linear algebra, image and signal functions.
%
%   Devices and time
%     gpuDevice, validateGPU   - Choose a device, and find out what a GPU lacks.
%     ottava.selftest          - Check this installation against the host's own answers.
%     ottava.move              - Copy an array to the current device.
%     spmdIndex, spmdSend      - Share work among the processes that mpirun has started.
%     gputimeit                - Time a function, up to the end of the device's work.
%     ottava.profile           - Find where a program's time goes.
%     ottava.compile           - Replay a function's device work without the interpreter.
%     ottava.iterate           - Do the same for a whole time loop.
%     ottava.stats             - Count memory, transfers and calls that ran on the host.
%
%   Your own code
%     arrayfun                 - Given a gpuArray, compile a scalar function.
%     parallel.gpu.CUDAKernel  - Run a CUDA kernel, with its accesses checked.
%     ottava.check             - Look for races in a kernel.
%     ottava.texture           - Make a texture, for ottava.sample, ottava.bind or a kernel.
%     mexcuda                  - Build a MEX file from CUDA sources (in Octave).
%     ottava.compat            - Let code that was written for MATLAB start in Octave.
%
%   Solvers
%     ottava.register          - Find the shifts of a stack of images.
%     ottava.translate         - Shift images by fractions of a pixel.
%     ottava.lambert           - Solve Lambert's problem for many transfers.
%     ottava.porkchop          - Solve it for every pair of departure and arrival.
%     ottava.julia             - Count the steps at each pixel of a Julia set.
%     ottava.mandelbrot        - Do the same for the Mandelbrot set.
%
%   Each has its own help, as in "help ottava.register". The manual starts with tutorial.md, which
%   is in docs/ of the source, and in doc/ of the installed Octave package. Beside it, functions.md
%   lists the forms of each function that run on the device.
