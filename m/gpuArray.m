function varargout = gpuArray(varargin)
% GPUARRAY  Put an array on the current device.
%   G = gpuArray(A) takes a full numeric or logical array. GATHER brings it back.
%
%   Example:
%     G = gpuArray(single(magic(4)));
%     C = gather(conv2(G, ones(3), 'same'));
%
%   See also gather, gpuDevice, cudaconv.
[varargout{1:nargout}] = ottava_gateway('gpuArray', varargin{:});
end
