# Plays timed values on one property through FlightGear's interpolator, so no Nasal runs per frame.
#
# The interpolator hands the time left over from one segment to the next as a fraction of the segment,
# not in seconds. Only segments of one real second chain without error, and shorter ones run away, so
# the curve is sampled at that step. The first is as long as it takes to fall in with the curve's own
# samples, or the steps would cut its corners; that costs under half a frame. A new curve whose next
# sample is too near for that is issued again there.

var Player = {
    STEP_S: 1.000001,  # a segment that ends exactly on a frame is played twice
    LEAST_FIRST_S: 0.7,
    STEPS: 40,         # issued at a time
    FIRST_STEPS: 18,   # at first, as most curves are soon replaced
    SPARE_STEPS: 4,    # left when the next ones are issued

    # on_end(finished) is called once, unless the player is deleted first.
    new: func(playback, times, values, on_end) {
        var m = {
            parents: [Player], playback: playback, times: times, values: values, on_end: on_end,
            node: nil, cyclic: 0, sample: 0, due: nil, queued: 0, is_new: 1, steps: Player.FIRST_STEPS,
        };
        m.id = playback.add(m);
        return m;
    },

    del: func {
        me.detach();
        me.playback.remove(me.id);
    },

    # Goes on with another curve. A stopped interpolation would stand still meanwhile, so it is left running.
    replace: func(times, values, on_end) {
        var ended = me.on_end;
        (me.times, me.values, me.on_end, me.sample, me.due) = (times, values, on_end, 0, nil);
        (me.is_new, me.steps) = (1, me.FIRST_STEPS);
        me.issue_soon();
        ended(0);
    },

    # `cyclic`: degrees that wrap.
    attach: func(node, cyclic) {
        me.node = node;
        me.cyclic = cyclic;
        me.issue_soon();
    },

    detach: func {
        if (me.node != nil) interpolate(me.node);
        me.node = nil;
    },

    # Leaves me.sample at the first sample that is still to come.
    value: func {
        var (times, values, i, now) = (me.times, me.values, me.sample, me.playback.now());
        if (now >= times[-1]) return values[-1];
        while (times[i] <= now) i += 1;
        me.sample = i;
        if (i == 0) return values[0];
        return values[i - 1] + (values[i] - values[i - 1]) * (now - times[i - 1]) / (times[i] - times[i - 1]);
    },

    issue_soon: func {
        if (me.queued) return;
        me.queued = 1;
        var m = me;
        me.playback.scheduler.soon(func {
            m.queued = 0;
            m.issue();
        });
    },

    issue: func {
        if (me.node == nil) return;
        var (now, rate, end) = (me.playback.now(), me.playback.rate, me.times[-1]);
        if (now >= end) return me._finish();
        var value = me.value();
        if (rate == 0) {
            interpolate(me.node);
            me.node.setDoubleValue(value);
            return;
        }
        if (me.cyclic) {
            var shown = me.node.getValue() or 0;
            me.node.setDoubleValue(shown + 360 * math.round((value - shown) / 360));
        }

        # The first segment starts from the value that is shown, which blends away any drift.
        var (times, values, sample, last) = (me.times, me.values, me.sample, size(me.times) - 1);
        var (chain, step_s, time, due) = ([me.node], me.STEP_S, now, end);
        var next_s = (times[sample] - now) / rate;
        var seconds = last < 2 ? step_s : me.LEAST_FIRST_S + math.mod(next_s - me.LEAST_FIRST_S, 1);
        var (left, is_out_of_step) = (me.steps, me.is_new and last > 1 and next_s < me.LEAST_FIRST_S);
        if (is_out_of_step) (seconds, left) = (step_s, me.SPARE_STEPS);
        else me.steps = me.STEPS;
        me.is_new = 0;
        for (; left and time + seconds * rate < end and (sample < last or !sample or time == now); left -= 1) {
            time += seconds * rate;
            while (times[sample] <= time) sample += 1;
            var share = sample ? (times[sample] - time) / (times[sample] - times[sample - 1]) : 0;
            append(chain, values[sample] + (values[sample - 1] - values[sample]) * share, seconds);
            seconds = step_s;
        }
        if (left) append(chain, values[-1], (end - time) / rate);
        else due = time - me.SPARE_STEPS * step_s * rate;
        if (is_out_of_step) due = now + next_s * rate;
        me.playback.start(chain);
        me.playback.wake_at(me, due);
    },

    _finish: func {
        var node = me.node;
        me.del();
        node.setDoubleValue(me.values[-1]);
        me.on_end(1);
    },
};
