function seconds = gputimeit(varargin)
% GPUTIMEIT  Time a function, up to the end of its work on the device.
%   T = gputimeit(F) is the median time of F() in seconds, after a call that warms it up.
%   T = gputimeit(F, N) asks F for N outputs.
%
%   Example:
%     G = gpuArray(rand(256));
%     t = gputimeit(@() conv2(G, ones(3)));
%
%   See also gpuDevice.
require_count('gputimeit', nargin, 1, 2);
f = varargin{1};
if ~isa(f, 'function_handle')
    error('ottava:badArgument', 'gputimeit: argument 1 must be a function handle, got a %s', ...
          class(f));
end
count = 0;
if nargin == 2
    count = varargin{2};
    if ~(isnumeric(count) && isscalar(count) && any(count == 0:1000))
        error('ottava:badArgument', 'gputimeit: argument 2 must be a whole number up to 1000');
    end
end
device = gpuDevice();
time_once(f, count, device);
% At least 5 runs, and more while they are quick.
times = [];
while numel(times) < 5 || (sum(times) < 0.25 && numel(times) < 200)
    times(end + 1) = time_once(f, count, device);
end
seconds = median(times);
end

function seconds = time_once(f, count, device)
outputs = cell(1, count);
start = tic();
if count == 0
    % A result stays in ans, so that its pending work is done and timed.
    f();
else
    [outputs{:}] = f();
end
wait(device);
seconds = toc(start);
end
