function varargout = cudaconv(varargin)
% CUDACONV  Convolve an image, or a stack of images, on the device.
%   C = cudaconv(A, F) is conv2(A, F, 'same'), applied to each page of A.
%   C = cudaconv(A, F, SHAPE) takes 'full', 'same' or 'valid'.
%   When A and F are both host arrays so is C, and A may be larger than the device's memory.
%
%   Example:
%     C = cudaconv(ones(5), ones(3) / 5);
%
%   See also conv2, gpuArray.
[varargout{1:nargout}] = ottava_gateway('cudaconv', varargin{:});
end
