# Reads an object's animate[i] or track[i] node and plays it.

var Animation = {
    MAX_SAMPLES: 10000,

    start: func(object, node) {
        call(Animation._start, [object, node], Animation, nil, var errors = []);
        if (size(errors)) store_text(node, "error", errors[0]);
    },

    _start: func(object, node) {
        var asked = text_at(node, "property");
        var leaf = is_reserved(asked) ? nil : node_below(object.node, asked);
        if (leaf == nil or leaf.getAttribute("children")) {
            die("`property` must name a value below the object, such as jetway/extension-m, not '" ~ asked ~ "'");
        }
        var path = path_below(object.node, leaf);
        var now = object.playback.now();
        var from = to_number(leaf.getValue()) or 0;
        var curve = node.getName() == "track" ? me._track(node, now, path) : me._move(node, now, path, from);
        object.play(path, curve[0], curve[1], func(finished) {
            if (finished) store(node.getNode("done", 1), 1, "BOOL");
            elsif (!is_true(node.getNode("start"))) store_text(node, "error", "it was stopped before its end");
        });
        store_text(node, "error", "");
    },

    _move: func(node, now, path, from) {
        var to = to_number(value_at(node, "to"));
        if (to == nil) die("`to` must be a number");
        if (to_number(to, POSE_LIMITS[path] or 1e300) == nil) wire.refuse(to, path);
        var by_rate = text_at(node, "rate") != "" and text_at(node, "seconds") == "";
        var amount = to_number(value_at(node, by_rate ? "rate" : "seconds"));
        if (amount == nil or amount < 0 or (by_rate and amount == 0)) {
            die("give `seconds` (0 or more) or `rate` (more than 0)");
        }
        var seconds = by_rate ? math.abs(to - from) / amount : amount;
        return now + seconds > now ? [[now, now + seconds], [from, to]] : [[now], [to]];
    },

    _track: func(node, now, path) {
        var times = wire.times(string.trim(text_at(node, "times-s")), " ");
        if (size(times) > me.MAX_SAMPLES) die("a track may have at most " ~ me.MAX_SAMPLES ~ " times");
        forindex (var i; times) times[i] += now;
        return [times, wire.numbers(string.trim(text_at(node, "values")), " ", path)];
    },

    # A slot is used again and again: the one of `seconds` and `rate` that was written last counts.
    note_write: func(node, name) {
        var other = name == "rate" ? "seconds" : name == "seconds" ? "rate" : nil;
        if (other != nil and (to_number(value_at(node, name)) or 0) > 0 and text_at(node, other) != "") {
            store_text(node, other, "");
        }
    },
};
