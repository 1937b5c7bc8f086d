# The add-on's two timers: a queue of work that is spread over frames, and a slow tick.

var Scheduler = {
    TICK_S: 0.1,
    BUDGET_S: 0.004,  # of each frame, or a fifth of a slower one

    new: func {
        var m = { parents: [Scheduler], queue: [], next: 0, tickers: [] };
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
        me.queue = [];
        me.tickers = [];
    },

    # Jobs run in order, at the end of a frame: after the AI manager and before the interpolator.
    soon: func(job) {
        append(me.queue, job);
        if (!me.worker.isRunning) me.worker.start();
    },

    on_tick: func(job) append(me.tickers, job),

    _tick: func {
        foreach (var job; me.tickers) me._run(job);
    },

    _work: func {
        var deadline = systime() + math.max(me.BUDGET_S, (me.frame_time.getValue() or 0) / 5);
        while (me.next < size(me.queue)) {
            var job = me.queue[me.next];
            me.queue[me.next] = nil;
            me.next += 1;
            me._run(job);
            if (systime() > deadline) break;
        }
        if (me.next == size(me.queue) or me.next > 10000) {
            me.queue = subvec(me.queue, me.next);
            me.next = 0;
        }
        if (size(me.queue) and !me.worker.isRunning) me.worker.start();
    },

    # One job's fault must not hold up the others.
    _run: func(job) {
        call(job, [], nil, nil, var errors = []);
        if (size(errors)) debug.printerror(errors);
    },
};
