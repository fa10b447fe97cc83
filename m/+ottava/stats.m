function varargout = stats(varargin)
% OTTAVA.STATS  Counters of memory and work, over all devices.
%   S = ottava.stats() has BytesInUse, PeakBytes, BytesCached, Launches, Compilations (kernels
%   built or read from the disk cache), Uploads, Downloads and HostFallbacks.
%   ottava.stats('reset') zeroes the counts and sets the peak to the bytes in use.
%
%   Example:
%     ottava.stats('reset');
%     G = gpuArray(1:10);
%     s = ottava.stats();
[varargout{1:nargout}] = ottava_gateway('ottava.stats', varargin{:});
end
