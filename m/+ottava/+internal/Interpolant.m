classdef Interpolant
    % INTERPOLANT  What griddedInterpolant gives for gpuArrays.
    %   F(X1, X2, ...), F(POINTS) and F({X1, X2, ...}) interpolate, as they do in MATLAB.

    properties
        Values
        Method
        ExtrapolationMethod
    end

    properties (SetAccess = private)
        GridVectors
    end

    properties (Access = private)
        Nodes  % These are on the device, and empty where they only count
        Extents
    end

    methods

        function F = Interpolant(nodes, values, method, extrapolation)
            if nargin < 3
                method = 'linear';
            end
            if nargin < 4
                extrapolation = method;
            end
            F.Values = values;
            F.Method = char(method);
            F.ExtrapolationMethod = char(extrapolation);
            F.Extents = size(values);
            if isvector(values)
                F.Extents = numel(values);
            end
            if isempty(nodes)
                F.Nodes = cell(size(F.Extents));
                F.GridVectors = arrayfun(@(n) 1:n, F.Extents, 'UniformOutput', false);
            else
                F.Nodes = ottava.internal.grid_nodes(nodes, F.Extents);
                vectors = cellfun(@(x) x.', F.Nodes, 'UniformOutput', false);
                if ~any(cellfun(@isgpuarray, nodes))
                    [vectors{:}] = gather(vectors{:});
                end
                F.GridVectors = vectors;
            end
            check(F);
        end

        function y = subsref(F, indices)
            if strcmp(indices(1).type, '.')
                y = F.(indices(1).subs);
            else
                try
                    y = evaluate(F, indices(1).subs);
                catch failure
                    if ~strcmp(failure.identifier, 'ottava:declined')
                        rethrow(failure);
                    end
                    error('ottava:badArgument', 'griddedInterpolant: %s', failure.message);
                end
            end
            if numel(indices) > 1
                y = subsref(y, indices(2:end));
            end
        end

    end

    methods (Access = private)

        function check(F)
            % CHECK  The properties can be assigned, so this runs at each use too.
            known = {'linear', 'nearest', 'previous', 'next', 'spline'};
            known = known(1:2 + 3 * isscalar(F.Extents));
            is_served = any(strcmp(F.Method, known)) && ...
                        any(strcmp(F.ExtrapolationMethod, {F.Method, 'nearest', 'none'}));
            ottava.internal.decline_unless(is_served, ...
                                           ['the method must be one of ', strjoin(known, ', '), ...
                                            ', and must extrapolate by itself, nearest or none']);
            fits = isequal(size(F.Values), F.Extents) || ...
                   (isvector(F.Values) && isequal(numel(F.Values), F.Extents));
            ottava.internal.decline_unless(isfloat(F.Values) && fits && all(F.Extents > 1), ...
                                           'the values are not floats that fill a grid');
        end

        function y = evaluate(F, points)
            check(F);
            rank = numel(F.Extents);
            is_grid = isscalar(points) && iscell(points{1});
            if is_grid
                points = points{1};
            end
            stays = any(cellfun(@isgpuarray, [points, {F.Values}, F.GridVectors]));
            if is_grid
                for d = 1:numel(points) * (rank > 1)
                    points{d} = ottava.internal.oriented(points{d}, d);
                end
            elseif isscalar(points) && rank > 1 && ismatrix(points{1})
                points = num2cell(points{1}, 1);
            end
            agree = is_grid || all(cellfun(@(q) isequal(size(q), size(points{1})), points));
            ottava.internal.decline_unless(numel(points) == rank && agree, ...
                                           'the points do not match the grid, or each other');
            values = gpuArray(F.Values);
            if rank == 1
                values = values(:);
            end
            outside = [];
            if strcmp(F.ExtrapolationMethod, 'none')
                outside = NaN;
            elseif strcmp(F.ExtrapolationMethod, 'nearest')
                outside = 'nearest';
            end
            if strcmp(F.Method, 'spline')
                y = spline_values(F.GridVectors{1}, values, points{1}, outside);
            else
                y = ottava.internal.sample_grid(F.Nodes, values, points, F.Method, outside);
            end
            if ~stays
                y = gather(y);
            end
        end

    end
end

function y = spline_values(nodes, values, points, outside)
    % SPLINE_VALUES  A spline in one dimension, with OUTSIDE as for SAMPLE_GRID.
    nodes = gpuArray(nodes(:));
    q = ottava.internal.as_float(points(:));
    beyond = q < nodes(1) | q > nodes(end);
    if ischar(outside)
        q(q < nodes(1)) = nodes(1);
        q(q > nodes(end)) = nodes(end);
    elseif ~isempty(outside)
        q(beyond) = NaN;
    end
    y = reshape(ottava.internal.spline_at(nodes, values, q), size(points));
end
