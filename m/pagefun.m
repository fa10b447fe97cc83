function varargout = pagefun(varargin)
% PAGEFUN  Apply a matrix operation to each page, on the device.
%   pagefun(@mtimes, A, B), pagefun(@transpose, A) and pagefun(@ctranspose, A) are supported.
%
%   Example:
%     C = pagefun(@mtimes, rand(3, 4, 10, 'gpuArray'), rand(4, 2));
%
%   See also pagemtimes.
[varargout{1:nargout}] = ottava_gateway('pagefun', varargin{:});
end
