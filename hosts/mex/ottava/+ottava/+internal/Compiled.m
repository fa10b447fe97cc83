classdef Compiled < handle
    % COMPILED  A function, with the plans that have been recorded from it.
    %   A plan serves the calls that have the same host values, and gpuArrays of the same layout.
    %   In any doubt the function is simply called. That is safe even after a recording that was
    %   given up halfway, since only a function that does nothing but compute is recorded.

    properties (SetAccess = private)
        Function
    end

    properties (Access = private, Transient)
        Keys = cell(1, 0)  % The most recently recorded plan comes first
        Plans = {}
        Misses = 0  % So many calls in a row found no plan
        Setbacks = 0  % So many recordings in a row gave none
    end

    properties (Constant, Access = private)
        MostPlans = 32
        % Fusion learns what it can from a loop's first few steps.
        MostSetbacks = 4
    end

    methods

        function self = Compiled(f)
            self.Function = f;
        end

        function varargout = call(self, varargin)
            varargout = run(self, 'ottava.compile', 1, nargout, varargin);
        end

        function [results, done] = run(self, caller, steps, count, inputs)
            % RUN  Call the function for COUNT results, and feed those back up to STEPS times.
            key = '';
            if self.Setbacks <= self.MostSetbacks
                [key, arrays] = ottava.internal.leaves(inputs);
            end
            done = 0;
            if ~isempty(key)
                % Which function a name stands for depends on the folder and the path.
                context = [sprintf('%d', count), pwd(), path()];
                [results, done] = replay(self, key, context, steps, arrays);
                self.Misses = (self.Misses + 1) * (done == 0);
                % A recording costs more than a plain call, so ever fewer are tried.
                if done == 0 && (self.Misses <= 8 || bitand(self.Misses, self.Misses - 1) == 0)
                    [results, done, reason] = record(self, key, context, count, inputs, arrays);
                    if self.Setbacks > self.MostSetbacks
                        warning('ottava:notReplayed', ...
                                '%s: %s cannot be replayed, so the function runs as it is', ...
                                caller, reason);
                    end
                end
            end
            if done == 0
                results = evaluate(self, count, inputs);
                done = 1;
            end
        end

    end

    methods (Access = private)

        function results = evaluate(self, count, inputs)
            f = self.Function;
            results = {};
            [results{1:count}] = f(inputs{:});
        end

        function [results, done] = replay(self, key, context, steps, arrays)
            for k = find(strcmp(key, self.Keys))
                plan = self.Plans{k};
                if strcmp(plan.Context, context)
                    made = cell(1, plan.Count);
                    most = 1 + (steps - 1) * plan.FeedsBack;
                    [done, made{:}] = ottava_gateway('replay', plan.Number, most, arrays{:});
                    if done > 0
                        results = ottava.internal.with_leaves(plan.Results, made);
                        return
                    elseif done < 0
                        self.Keys{k} = '';
                        self.Plans{k} = [];
                    end
                end
            end
            results = {};
            done = 0;
        end

        function [results, done, reason] = record(self, key, context, count, inputs, arrays)
            results = {};
            done = 0;
            reason = 'a call that keeps failing, warning or running out of memory';
            number = 0;
            try
                aliases = cell(size(arrays));
                reached = ottava.internal.captures(self.Function);
                [aliases{:}] = ottava_gateway('record', numel(arrays), arrays{:}, reached{:});
                ending = onCleanup(@() ottava_gateway('end recording', false));
                [results, warned] = watched(self, count, ...
                                            ottava.internal.with_leaves(inputs, aliases));
                [own_key, made] = ottava.internal.leaves(results);
                if isempty(own_key)
                    error('ottava:unrecorded', 'a result of this kind');
                end
                [made{:}] = ottava_gateway('finish recording', made{:});
                results = ottava.internal.with_leaves(results, made);
                done = 1;
                aliases = {};  %#ok<NASGU> No plan is kept while they last
                if ~warned
                    number = ottava_gateway('end recording', self.Setbacks == self.MostSetbacks);
                end
            catch failure
                % Inside another recording, the work becomes a part of that one.
                if strcmp(failure.identifier, 'ottava:recording')
                    return
                elseif strcmp(failure.identifier, 'ottava:unrecorded')
                    reason = failure.message;
                end
            end
            self.Setbacks = (self.Setbacks + 1) * (number == 0);
            if number > 0
                blanks = repmat({ottava.internal.Array()}, size(made));
                plan = struct('Number', number, 'Context', context, 'Count', numel(made), ...
                              'Results', {ottava.internal.with_leaves(results, blanks)}, ...
                              'FeedsBack', strcmp(own_key, key), 'Owner', owner(number));
                kept = 1:min(numel(self.Keys), self.MostPlans - 1);
                self.Keys = [{key}, self.Keys(kept)];
                self.Plans = [{plan}, self.Plans(kept)];
            end
        end

        function [results, warned] = watched(self, count, inputs)
            % The host's generator is left as it was, and so is its last warning, unless one comes.
            generator = rng();
            [message, identifier] = lastwarn('');
            try
                results = evaluate(self, count, inputs);
                failure = [];
            catch failure
            end
            warned = ~isempty(lastwarn());
            if ~warned
                lastwarn(message, identifier);
            end
            if ~isequal(rng(), generator)
                rng(generator);
                error('ottava:unrecorded', 'a draw of the host''s random numbers');
            elseif ~isempty(failure)
                rethrow(failure);
            end
        end

    end

    methods (Static)

        function self = of(f)
            % OF  What is behind a handle from ottava.compile, or else a new object for the handle.
            details = functions(f);
            if strcmp(details.type, 'anonymous') && isfield(details.workspace{1}, 'ottava_compiled')
                self = details.workspace{1}.ottava_compiled;
            else
                self = ottava.internal.Compiled(f);
            end
        end

    end
end

function cleanup = owner(number)
    cleanup = onCleanup(@() ottava_gateway('drop plan', number));
end
