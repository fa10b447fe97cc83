function varargout = canUseGPU(varargin)
% CANUSEGPU  True if there is a GPU.
%   gpuArray works either way: without a GPU it uses the CPU device.
%
%   Example:
%     on_gpu = canUseGPU();
%
%   See also gpuDeviceCount, validateGPU.
[varargout{1:nargout}] = ottava_gateway('canUseGPU', varargin{:});
end
