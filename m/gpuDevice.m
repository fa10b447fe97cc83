function varargout = gpuDevice(varargin)
% GPUDEVICE  Query or select the device.
%   D = gpuDevice() is the current device: at first the fastest GPU, or the CPU if there is none.
%   D = gpuDevice(I) and D = gpuDevice('cpu') select one. Existing arrays stay on theirs.
%   gpuDevice([]) resets the current device and deselects it.
%   wait(D) returns when D's work is done. reset(D) frees its memory and invalidates its arrays.
%
%   Example:
%     d = gpuDevice();
%     fprintf('%s has %d bytes free\n', d.Name, d.AvailableMemory);
%
%   See also gpuDeviceCount, gpuDeviceTable, validateGPU.
[varargout{1:nargout}] = ottava_gateway('gpuDevice', varargin{:});
end
