# Finds the object[n] nodes that clients make below /ai/models. A listener there would run for every
# value that moves, so this watches the number of children instead.

var Objects = {
    INSPECTED_PER_TICK: 8,

    new: func(scheduler, playback) {
        var m = {
            parents: [Objects], scheduler: scheduler, playback: playback,
            root: props.globals.getNode("/ai/models", 1), by_index: {}, children: -1, round: [], swapping: {},
        };
        m.ai_switch = HeldSwitch.new("/sim/ai/enabled", 1);  # off, FlightGear neither moves nor removes a model
        scheduler.on_tick(func m._tick());
        return m;
    },

    del: func {
        foreach (var index; keys(me.by_index)) me.remove(index);
        Native.sweep(1);
        var ai_switch = me.ai_switch;
        globals.settimer(func ai_switch.del(), Scheduler.TICK_S, 1);  # the AI manager has yet to remove them
    },

    # Creates the slot if need be.
    get: func(index) {
        if (!contains(me.by_index, index)) {
            var object = AiObject.new(me.root.getChild("object", index, 1), me.scheduler, me.playback);
            var m = me;
            object.on_swap = func m.swapping[index] = object;
            me.by_index[index] = object;
        }
        return me.by_index[index];
    },

    remove: func(index) {
        me._forget(index);
        retired.remove(me.root.getChild("object", index));
    },

    _forget: func(index) {
        var object = me.by_index[index];
        if (object != nil) {
            object.del();
            retired.remove(object.node);
        }
        delete(me.by_index, index);
        me.children = -1;
    },

    _tick: func {
        Native.sweep();
        if (Native.count or size(Native.removed)) me.ai_switch.hold();
        else me.ai_switch.release();
        me._inspect_some();
        if (me.root.getAttribute("children") != me.children) {
            me.children = me.root.getAttribute("children");
            foreach (var node; me.root.getChildren("object")) me.get(node.getIndex());
        }
        foreach (var index; keys(me.swapping)) {
            if (!me.swapping[index].tend_swap()) delete(me.swapping, index);
        }
    },

    _inspect_some: func {
        if (!size(me.round)) me.round = keys(me.by_index);
        for (var i = 0; i < me.INSPECTED_PER_TICK and size(me.round); i += 1) {
            var index = pop(me.round);
            var object = me.by_index[index];
            if (object == nil) continue;
            var node = me.root.getChild("object", index);
            if (node != nil and node.equals(object.node)) object.inspect();
            else me._forget(index);  # its client has deleted the node
        }
    },
};
