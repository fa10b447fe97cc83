function varargout = gpuDeviceCount(varargin)
% GPUDEVICECOUNT  Count the GPUs.
%   [N, INDICES] = gpuDeviceCount() leaves out the CPU device.
%
%   Example:
%     n = gpuDeviceCount();
%
%   See also gpuDevice, canUseGPU.
[varargout{1:nargout}] = ottava_gateway('gpuDeviceCount', varargin{:});
end
