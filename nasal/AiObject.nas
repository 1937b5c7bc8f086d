# One /ai/models/object[n].
#
# While it is loaded, its values are aliases of the native node's. Writes to them, the interpolator's
# included, then never reach the listener here, which hears only triggers and new leaves.

var AiObject = {
    new: func(node, scheduler, playback) {
        var m = {
            parents: [AiObject], node: node, scheduler: scheduler, playback: playback, listeners: Listeners.new(),
            state: nil, native: nil, swap: nil, loaded_as: nil, linked: {}, players: {}, last_place: nil,
            written: nil,  # what has been written since the last unload
            request: 0, busy: 0, on_failure: nil, on_swap: nil,
        };
        m.listeners.on_write_below(node, func(leaf) {
            if (!m.busy) m._quietly(func m._on_write(leaf));
        });
        m._quietly(func {
            foreach (var name; ["load", "unload"]) {
                if (is_true(node.getNode(name))) m._on_write(node.getNode(name));
            }
        });
        return m;
    },

    del: func {
        me.listeners.del();
        me._release();
    },

    load: func {
        me._forget_last_tenant();
        store_text(me.node, "error", "");
        if (me.native == nil) me._set_state("loading");
        me.request += 1;
        var (m, request) = (me, me.request);
        me.scheduler.at_leisure(func {
            if (m.request == request) m._quietly(func m._load());
        });
    },

    unload: func {
        me._release();
        me._set_state("unloaded");
        store_text(me.node, "error", "");
        me.written = {};
    },

    # Plays `values` at the simulator times `times`, in place of whatever moves that property.
    play: func(path, times, values, on_end = nil) {
        if (size(times) == 0 or size(times) != size(values)) die("give as many values as times");
        var m = me;
        var ended = func(finished) {
            if (finished) {
                delete(m.players, path);
                m._quietly(func m._link(path));
            }
            if (on_end != nil) on_end(finished);
        };
        if (contains(me.players, path)) return me.players[path].replace(times, values, ended);
        me.players[path] = Player.new(me.playback, times, values, ended);
        if (me.native != nil) me._quietly(func m._link(path));
    },

    # Called now and then: catches what was written straight through an alias.
    inspect: func {
        if (me.native == nil) return;
        var reason = me.native.is_alive() ? nil : "something else removed its native object";
        forindex (var i; POSE) {
            var (path, value) = (POSE[i], me.linked[POSE[i]].getValue());
            if (value == nil or value > POSE_LIMITS[path] or value < -POSE_LIMITS[path]) {
                reason = path ~ " is not a number, or is out of range";
            } elsif (i < 2) {
                var other = me.linked[POSE[1 - i]];
                if (value == 0 and other.getValue() and math.abs(me.last_place[i]) > 1 and me.players[path] == nil) {
                    reason = path ~ " jumped to 0, as it does when text is written to it";
                }
                me.last_place[i] = value;
            }
        }
        var m = me;
        if (reason != nil) me._quietly(func m._fail(reason));
    },

    # Finishes a change of model when it can. True while there is one to wait for.
    tend_swap: func {
        if (me.swap == nil) return 0;
        var is_leaving = me.swap.native.kind == "aircraft" and me.linked[LATITUDE].getValue() != me.swap.pose[0];
        if (!is_leaving and !me.swap.is_ready()) return 1;  # instruments must see an aircraft that moves
        var (m, native) = (me, me.swap.del());
        me.swap = nil;
        me._quietly(func m._adopt(native));
        return 0;
    },

    # Runs `job` with the listener deaf to the object's own writes.
    _quietly: func(job) {
        me.busy += 1;
        call(job, [], nil, nil, var errors = []);
        me.busy -= 1;
        if (size(errors)) debug.printerror(errors);
    },

    _on_write: func(leaf) {
        var path = path_below(me.node, leaf);
        if (me.written != nil) me.written[path] = 1;
        if (path == "load" or path == "unload") {
            if (!is_true(leaf)) return;
            store(leaf, 0, "BOOL");
            return path == "load" ? me.load() : me.unload();
        }
        var parent = leaf.getParent();
        if ((parent.getName() == "animate" or parent.getName() == "track") and parent.getParent().equals(me.node)) {
            if (leaf.getName() != "start") return Animation.note_write(parent, leaf.getName());
            if (is_true(leaf)) me._animate(parent);
        } elsif (me.native != nil and !is_reserved(path)) {
            me._link(path);
        }
    },

    # Until the object is loaded, `start` stays true and waits.
    _animate: func(node) {
        store(node.getNode("done", 1), 0, "BOOL");
        if (me.native == nil) return;
        Animation.start(me, node);
        store(node.getNode("start"), 0, "BOOL");
    },

    # A client that writes a model and a position into an unloaded slot starts afresh: what it did not write goes.
    _forget_last_tenant: func {
        var written = me.written;
        me.written = nil;
        if (written == nil or !written["path"] or !written[LATITUDE] or !written[LONGITUDE]) return;
        each_leaf(me.node, func(path, leaf) {
            if (!written[path] and path != "state" and path != "unload") leaf.clearValue();
        });
    },

    # The six values of POSE, or the text of what is wrong with them.
    _read_pose: func {
        var pose = [];
        forindex (var i; POSE) {
            var leaf = me.node.getNode(POSE[i]);
            var absent = leaf == nil or leaf.getType() == "NONE";
            if (absent and i < 2) return POSE[i] ~ " is missing";
            var value = absent ? 0 : to_number(leaf.getValue());
            if (value == nil) return POSE[i] ~ " is not a number";
            if (math.abs(value) > POSE_LIMITS[POSE[i]]) return POSE[i] ~ " is out of range: " ~ value;
            append(pose, value);
        }
        return pose;
    },

    _load: func {
        var kind = text_at(me.node, "kind") or "static";
        if (kind != "static" and kind != "aircraft") {
            return me._fail("kind must be static or aircraft, not '" ~ kind ~ "'");
        }
        if (me.native == nil) {  # it may have waited for seconds, and must not appear where it was then
            foreach (var path; keys(me.players)) store(me.node.getNode(path, 1), me.players[path].value(), "DOUBLE");
        }
        var pose = me._read_pose();
        if (typeof(pose) != "vector") return me._fail(pose);
        if (text_at(me.node, "path") == "") return me._fail("path is missing: name a model file");
        var models = [];
        foreach (var name; ["path", "path-lowres"]) {
            var path = text_at(me.node, name);
            append(models, path == "" ? "" : find_model(path));
            if (models[-1] == nil and text_at(me.node, "stand-in") != "") models[-1] = find_model(text_at(me.node, "stand-in"));
            if (models[-1] == nil) {
                return me._fail(name ~ ": no model file '" ~ path ~ "'. "
                    ~ "Give its path from the data folder or a scenery folder, or its full path");
            }
        }
        if (kind == "aircraft") models[0] = Fittings.round(models[0], text_at(me.node, "fittings"));

        var callsign = text_at(me.node, "callsign");
        if (callsign == "") callsign = text_at(me.node, "name");
        # FlightGear cuts off what is over 20 m from a static object's origin, but not from a ship's.
        if (kind == "static" and me.node.getValue("afloat")) kind = "ship";
        var look = kind ~ "\n" ~ models[0] ~ "\n" ~ models[1] ~ "\n" ~ callsign;
        if (me.swap != nil and me.swap.look == look) return;
        me._cancel_swap();
        if (me.native != nil and me.loaded_as == look) return;

        var m = me;
        var make = func(at) {
            var native = Native.new(kind, models[0], models[1], callsign, at);
            native.look = look;
            if (kind == "static" and text_at(m.node, "callsign") != "") native.show_as_aircraft(callsign);
            # Before the pager's thread looks for them.
            foreach (var path; keys(m.linked)) {
                var leaf = m.node.getNode(path);
                if (leaf == nil or contains(POSE_LIMITS, path)) continue;
                store(native.leaf(path), leaf.getValue(), leaf.getType());
            }
            return native;
        };
        if (me.native != nil and Swap.is_in_view(pose)) {
            me.swap = Swap.new(me.playback, pose, make);
            me.swap.look = look;
            me.on_swap();
        } else {
            me._adopt(make(pose));
        }
    },

    # Makes `native` the object's, in place of the one that it has.
    _adopt: func(native) {
        var pose = me._read_pose();
        me._drop_native();
        me.native = native;
        if (typeof(pose) != "vector") return me._fail(pose);
        me.loaded_as = native.look;
        me.last_place = pose;
        forindex (var i; POSE) store(me.node.getNode(POSE[i], 1), pose[i], "DOUBLE");
        var m = me;
        each_leaf(me.node, func(path, leaf) {
            if (!is_reserved(path)) m._link(path);
        });
        foreach (var path; keys(me.players)) {
            if (!contains(me.linked, path)) me._link(path);
        }
        store_text(me.node, "native", native.path);
        me._set_state("loaded");
        foreach (var node; me.node.getChildren("animate") ~ me.node.getChildren("track")) {
            if (is_true(node.getNode("start"))) me._animate(node);
        }
    },

    # Connects one leaf to the native node.
    _link: func(path) {
        var (leaf, target, player) = (me.node.getNode(path, 1), me.native.leaf(path), me.players[path]);
        var (value, type) = (leaf.getValue(), leaf.getType());
        if (contains(POSE_LIMITS, path) and to_number(value, POSE_LIMITS[path]) == nil) {
            return me._fail(path ~ " is not a number");
        }
        if (me.native.decays(path) and player == nil) {
            # Not an alias, so that a client's write is heard and can be held in its turn.
            store(leaf, num(value), "DOUBLE");
            me.playback.pin(target, num(value));
        } else {
            if (contains(POSE_LIMITS, path)) target.setDoubleValue(value);
            elsif (player != nil) store(target, to_number(value) or 0, "DOUBLE");
            else store(target, value, type);
            if (leaf.getAttribute("alias")) leaf.unalias();
            leaf.alias(target);
        }
        me.linked[path] = target;
        if (player != nil) player.attach(target, path == HEADING or path == LONGITUDE);
    },

    # The leaves keep their last values.
    _drop_native: func {
        if (me.native == nil) return;
        foreach (var path; keys(me.players)) me.players[path].detach();
        foreach (var path; keys(me.linked)) {
            interpolate(me.linked[path]);
            var leaf = me.node.getNode(path);
            if (leaf != nil) store(leaf, leaf.getValue(), leaf.getType());
        }
        me.linked = {};
        me.native.del();
        me.native = nil;
    },

    _cancel_swap: func {
        if (me.swap != nil) me.swap.del().del();
        me.swap = nil;
    },

    _release: func {
        me.request += 1;
        me._cancel_swap();
        me._drop_native();
        foreach (var path; keys(me.players)) {
            var player = me.players[path];
            delete(me.players, path);
            player.del();
            player.on_end(0);
        }
        store_text(me.node, "native", "");
    },

    _fail: func(reason) {
        me._release();
        store_text(me.node, "error", reason);
        me._set_state("failed");
        if (me.on_failure != nil) me.on_failure(reason);
    },

    _set_state: func(state) {
        me.state = state;
        store_text(me.node, "state", state);
    },
};
