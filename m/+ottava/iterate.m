function varargout = iterate(varargin)
% OTTAVA.ITERATE  Run a time loop without the interpreter.
%   [A, B, ...] = ottava.iterate(F, N, A, B, ...) gives what this loop gives:
%       for k = 1:N, [A, B, ...] = F(A, B, ...); end
%   F follows the rules of ottava.compile, and may be a handle from it, whose recordings are then
%   used again. Ctrl-C ends the loop, and after three seconds a line counts the steps.
%
%   Example:
%     heat = @(u) u + 0.25 * (circshift(u, 1) - 2 * u + circshift(u, -1));
%     u = ottava.iterate(heat, 1000, gpuArray(rand(100, 1)));
%
%   See also ottava.compile.
if nargin < 2 || ~isa(varargin{1}, 'function_handle')
    error('ottava:badArgument', 'ottava.iterate: expected a function handle and a number of steps');
end
steps = varargin{2};
if ~(isnumeric(steps) && isscalar(steps) && isreal(steps) && steps >= 0 && steps <= 2^53 && ...
     steps == fix(steps))
    error('ottava:badArgument', 'ottava.iterate: argument 2 must be a whole number of steps');
end
varargout = varargin(3:end);
if nargout > numel(varargout)
    error('ottava:badArgument', ...
          'ottava.iterate: the number of outputs must be at most %d, got %d', ...
          numel(varargout), nargout);
end
% Octave's own module follows the interpreter, and the toolbox reads the function's text.
if exist('ottava_gateway', 'file') == 3
    [varargout{1:nargin - 2}] = ottava_gateway('ottava.iterate', varargin{:});
    return
end
compiled = ottava.internal.Compiled.of(varargin{1});
steps = double(gather(steps));
while steps > 0
    [varargout, done] = run(compiled, 'ottava.iterate', steps, nargin - 2, varargout);
    varargout = varargout(1:nargin - 2);
    steps = steps - done;
end
end
