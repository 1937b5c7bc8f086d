# What a bridge may ask of the add-on, and what it is told.

var Bridge = {
    FIRST_INDEX: 1000,
    MAX_TEXT_BYTES: 1000,

    new: func(folder, scheduler, playback, objects) {
        var m = { parents: [Bridge], folder: folder, scheduler: scheduler, playback: playback, objects: objects };
        m.owned = {};
        m.watched = {};  # by path: the value that the bridge last heard
        scheduler.on_tick(func m._tell_of_changes());
        m.connected = props.globals.getNode("/fgai/bridge/connected", 1);
        m.connected.setBoolValue(0);
        m.link = Link.new(scheduler, m);
        m.commands = Commands.new(m.link);
        return m;
    },

    del: func {
        me.link.del();
        me.commands.del();
        retired.remove(props.globals.getNode("/fgai/missions"));
    },

    on_connect: func {
        me.user = nil;
        me.connected.setBoolValue(1);
        foreach (var node; props.globals.getNode("/sim").getChildren("fg-scenery")) {
            me.link.send("scenery", wire.escape(node.getValue()));
        }
        foreach (var folder; data_folders()) me.link.send("data", wire.escape(folder));
        foreach (var node; props.globals.getNode("/sim/rendering").getChildren("scenery-path-suffix")) {
            if (is_true(node.getNode("enabled"))) me.link.send("layer", wire.escape(text_at(node, "name")));
        }
        me.link.send("simulator", wire.escape(getprop("/sim/fg-root")), wire.escape(getprop("/sim/version/flightgear")),
            wire.escape(me.folder));
    },

    on_disconnect: func {
        me.connected.setBoolValue(0);
        foreach (var index; keys(me.owned)) me.objects.remove(index);
        me.owned = {};
        me.watched = {};
        found_models = {};
        me.commands.on_disconnect();
        foreach (var path; ["/fgai/groups", "/fgai/tasks"]) retired.remove(props.globals.getNode(path));
    },

    status: func {
        var number = func(path) to_number(getprop(path), 1e9) or 0;
        if (me.user == nil or !Replay.is_on()) {
            me.user = sprintf("%.8f,%.8f,%.2f,%.2f,%.2f,%.2f,%.2f,%.1f",
                number("/position/latitude-deg"), number("/position/longitude-deg"), number("/position/altitude-ft"),
                number("/orientation/heading-deg"), number("/orientation/pitch-deg"), number("/orientation/roll-deg"),
                number("/velocities/groundspeed-kt"), number("/position/altitude-agl-ft"));
        }
        return sprintf("%.4f,%.4f,%s,%.7f,%.7f,%.1f,%s",
            me.playback.now(), me.playback.rate, wire.escape(substr(text_at(props.globals, SWITCH_PATH), 0, 20)),
            number("/sim/current-view/viewer-lat-deg"), number("/sim/current-view/viewer-lon-deg"),
            number("/sim/current-view/viewer-elev-ft"), me.user);
    },

    # A message that makes no sense is reported to the bridge, and harms nothing else.
    on_message: func(fields) {
        var handler = me.HANDLERS[fields[0]];
        var errors = handler == nil ? ["unknown message"] : [];
        if (handler != nil) call(handler, [fields], me, nil, errors);
        if (size(errors)) me.link.send("fault", wire.escape(substr(fields[0] ~ ": " ~ errors[0], 0, 500)));
    },

    # Polled, since a tied property tells no listener.
    _tell_of_changes: func {
        if (me.link.backlog() > Commands.MAX_BACKLOG) return;
        var replaying = Replay.is_on();
        foreach (var path; keys(me.watched)) {
            if (replaying and me.watched[path] != nil) continue;
            var field = wire.typed(props.globals.getNode(path));
            if (field != me.watched[path]) me.link.send("value", wire.escape(path), me.watched[path] = field);
        }
    },

    _object: func(field) {
        var index = to_number(field, 1e9);
        if (index == nil or index < me.FIRST_INDEX or index != int(index)) die("not a bridge's index: " ~ field);
        if (!contains(me.owned, index)) {
            me.objects.remove(index);
            me.owned[index] = 1;
            var link = me.link;
            me.objects.get(index).on_failure = func(reason) {
                link.send("failed", index ~ "", wire.escape(substr(reason, 0, 1000)));
            };
        }
        return me.objects.get(index);
    },

    _leaf: func(object, field) {
        var leaf = node_below(object.node, wire.unescape(field));
        return leaf != nil ? leaf : die("not a property path: " ~ field);
    },

    # Answers VERB,ID,ITEM,ITEM... with a field for each item of `width` fields: "" where `each` dies.
    _answer: func(fields, width, each) {
        var answers = "";
        for (var i = 2; i < size(fields); i += width) {
            var answer = call(each, [wire.unescape(fields[i]), i], nil, nil, var errors = []);
            if (size(errors)) answer = "";
            if (size(answers) + size(answer) > Link.MESSAGE_BYTES - 100) {
                me.link.send("answer", fields[1] ~ answers);
                answers = "";
            }
            answers ~= "," ~ answer;
        }
        me.link.send("answer", fields[1] ~ answers);
    },

    HANDLERS: {
        "get": func(fields) me._answer(fields, 1, func(path) {
            var node = node_at(path);
            var type = node == nil ? "" : node.getType();
            if (type != "STRING" and type != "UNSPECIFIED") return wire.typed(node);
            var text = node.getValue();
            return size(text) > Bridge.MAX_TEXT_BYTES ? "x" : (type == "STRING" ? "t" : "s") ~ wire.escape(text);
        }),

        "put": func(fields) me._answer(fields, 2, func(path, i) {
            return wire.write(node_at(path, 1), fields[i + 1]) == 0 ? "" : "1";
        }),

        "find": func(fields) me._answer(fields, 1, func(path) find_model(path) == nil ? "" : "1"),

        # show,path,name,value,name,value...
        "show": func(fields) {
            var row = node_at("/fgai/" ~ fields[1], 1);
            for (var i = 2; i + 1 < size(fields); i += 2) wire.write(node_below(row, fields[i]), fields[i + 1]);
        },

        "hide": func(fields) {
            foreach (var path; subvec(fields, 1)) retired.remove(node_at("/fgai/" ~ path));
        },

        # set,index,path,value,path,value...
        "set": func(fields) {
            var object = me._object(fields[1]);
            for (var i = 2; i + 1 < size(fields); i += 2) {
                wire.write(me._leaf(object, fields[i]), fields[i + 1]);
            }
        },

        # track,index,times,path,values,path,values...
        "track": func(fields) {
            var (object, times) = (me._object(fields[1]), wire.times(fields[2]));
            for (var i = 3; i + 1 < size(fields); i += 2) {
                var path = contains(object.linked, fields[i]) ? fields[i] : path_below(object.node, me._leaf(object, fields[i]));
                var values = wire.numbers(fields[i + 1], "|", path);
                object.play(path, size(values) == 1 ? [0] : times, values);
            }
        },

        # model,path  The bridge shares this machine and has seen the file.
        "model": func(fields) found_models[wire.unescape(fields[1])] = 1e300,

        "remove": func(fields) {
            var index = num(fields[1]);
            if (contains(me.owned, index)) me.objects.remove(index);
            delete(me.owned, index);
        },

        # probe,id,latitudes,longitudes
        "probe": func(fields) {
            var (lats, lons, link, epoch) = (wire.numbers(fields[2]), wire.numbers(fields[3]), me.link, me.link.epoch);
            if (size(lats) != size(lons)) die("give as many longitudes as latitudes");
            me.scheduler.at_leisure(func {
                if (link.epoch != epoch) return;
                var heights = [];
                forindex (var i; lats) {
                    var hit = ground_at(lats[i], lons[i]);
                    var is_water = hit != nil and hit[1] != nil and !hit[1].solid;
                    append(heights, hit == nil ? "" : sprintf("%.3f%s", hit[0], is_water ? "w" : ""));
                }
                link.send("ground", fields[1], string.join("|", heights));
            });
        },

        "watch": func(fields) {
            var path = wire.unescape(fields[1]);
            node_at(path);  # dies here, and not at each tick, if the path is malformed
            me.watched[path] = nil;
        },

        "write": func(fields) wire.write(node_at(wire.unescape(fields[1]), 1), fields[2]),

        "write-unsaved": func(fields) {
            var node = node_at(wire.unescape(fields[1]), 1);
            if (is_saved(node)) die(node.getPath() ~ " is a saved setting or an alias, so a mission may not set it without --trust-missions");
            wire.write(node, fields[2]);
        },

        "reply": func(fields) me.commands.reply(num(fields[1]), wire.unescape(fields[2])),
    },
};
