function made = like(name, G, varargin)
% LIKE  Run the constructor NAME(..., 'like', G).
if issparse(G)
    made = ottava.internal.on_host(name, 'the prototype is sparse', varargin{:}, 'like', G);
else
    made = ottava_gateway(['gpuArray.' name], varargin{:}, 'like', G);
end
end
