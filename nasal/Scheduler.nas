# The add-on's two timers: work that is spread over frames, and a slow tick.

var Queue = {
    new: func { return { parents: [Queue], jobs: [], next: 0 }; },

    is_empty: func me.next == size(me.jobs),

    take: func {
        var job = me.jobs[me.next];
        me.jobs[me.next] = nil;
        me.next += 1;
        if (me.is_empty() or me.next > 10000) (me.jobs, me.next) = (subvec(me.jobs, me.next), 0);
        return job;
    },
};

var Scheduler = {
    TICK_S: 0.1,
    BUDGET_S: 0.002,  # of each frame
    SLOW_FRAME_S: 0.03,  # a fifth of what one takes beyond this is added
    CATCHES_UP: 0.01,  # and so much of the time for which urgent work has been behind

    new: func {
        var m = { parents: [Scheduler], urgent: Queue.new(), heavy: Queue.new(), behind_s: 0, tickers: [] };
        m.frame_time = props.globals.getNode("/sim/time/delta-realtime-sec", 1);
        m.worker = maketimer(0, m, m._work);
        m.worker.singleShot = 1;
        m.ticker = maketimer(Scheduler.TICK_S, m, m._tick);
        m.ticker.start();
        return m;
    },

    del: func {
        me.worker.stop();
        me.ticker.stop();
        (me.urgent, me.heavy) = (Queue.new(), Queue.new());
        me.tickers = [];
    },

    # Jobs run in order, at the end of a frame: after the AI manager and before the interpolator.
    soon: func(job) me._add(me.urgent, job),

    # For a job that may take milliseconds. It waits until nothing urgent is left.
    at_leisure: func(job) me._add(me.heavy, job),

    on_tick: func(job) append(me.tickers, job),

    _tick: func {
        foreach (var job; me.tickers) me._run(job);
    },

    _add: func(queue, job) {
        append(queue.jobs, job);
        if (!me.worker.isRunning) me.worker.start();
    },

    _work: func {
        var (began, frame_s) = (systime(), me.frame_time.getValue() or 0);
        var budget_s = me.BUDGET_S + math.max(0, frame_s - me.SLOW_FRAME_S) / 5 + me.CATCHES_UP * me.behind_s;
        while (!(me.urgent.is_empty() and me.heavy.is_empty()) and systime() < began + budget_s) {
            me._run((me.urgent.is_empty() ? me.heavy : me.urgent).take());
        }
        me.behind_s = me.urgent.is_empty() ? 0 : me.behind_s + frame_s;
        if (!(me.urgent.is_empty() and me.heavy.is_empty()) and !me.worker.isRunning) me.worker.start();
    },

    # One job's fault must not hold up the others.
    _run: func(job) {
        call(job, [], nil, nil, var errors = []);
        if (size(errors)) debug.printerror(errors);
    },
};
