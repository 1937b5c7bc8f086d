# Tells a bridge of the user's aircraft, in two properties that it watches (fgai/jetways/user/facts.py).
# Lengths count forward, right and up from the point that /position gives.

var UserFacts = {
    EVERY_TICKS: 5,
    BUILD_TICKS: 20,
    DOORS: 4,
    M_PER_IN: 0.0254,

    new: func(scheduler) {
        var m = { parents: [UserFacts], ticks: 0, build: nil, listeners: Listeners.new() };
        m.node = props.globals.getNode("/fgai/user", 1);
        m.connected = props.globals.getNode("/fgai/bridge/connected", 1);
        m.listeners.on_write(props.globals.getNode("/sim/signals/fdm-initialized", 1), func m.build = nil);
        scheduler.on_tick(func m._tick());
        return m;
    },

    del: func {
        me.listeners.del();
        retired.remove(me.node);
    },

    # With the switch off it looks once, since traffic needs the aircraft's size.
    _tick: func {
        if (!me.connected.getValue() or (me.build != nil and Replay.is_on())) return;
        me.ticks += 1;
        if (me.build != nil and (math.fmod(me.ticks, me.EVERY_TICKS) or switch_position() == "off")) return;
        if (me.build == nil or !math.fmod(me.ticks, me.BUILD_TICKS)) {
            me.build = me._wheels() ~ me._eye();
            store_text(me.node, "names", me._names());
        }
        store_text(me.node, "facts", me.build ~ me._doors() ~ me._state());
    },

    _names: func {
        var names = [];
        foreach (var path; ["airport/closest-airport-id", "aircraft", "description", "aero", "variant-of"]) {
            append(names, string.replace(substr(text_at(props.globals, "/sim/" ~ path), 0, 100), "|", " "));
        }
        return string.join("|", names);
    },

    _state: func {
        var (altitude_ft, ground_m) = (me._number("/position/altitude-ft"), me._number("/position/ground-elev-m"));
        var height_m = math.min((altitude_ft or 0) * FT2M - (ground_m or 0), 99);
        var text = me._pair("height", [height_m]);
        var beacon = props.globals.getNode("/controls/lighting/beacon");
        if (beacon != nil and beacon.getType() != "NONE") text ~= " beacon=" ~ is_true(beacon);
        var running = nil;
        foreach (var engine; props.globals.getNode("/engines", 1).getChildren("engine")) {
            if (value_at(engine, "running") != nil) running = running or is_true(engine.getNode("running"));
        }
        if (running != nil) text ~= " engines=" ~ running;
        var flag = func(name, path) " " ~ name ~ "=" ~ is_true(props.globals.getNode(path));
        return text ~ flag("brake", "/controls/gear/brake-parking")
            ~ flag("automatic", Jetways.AUTOMATIC) ~ flag("guidance", Jetways.GUIDED) ~ " push=" ~ Pushback.means().rank;
    },

    # JSBSim's wheels below /gear count from the centre of gravity, which is not where /position is.
    _wheels: func {
        var (units, wheels) = (props.globals.getNode("/fdm/jsbsim/gear"), []);
        var origin_in = me._number("/fdm/jsbsim/metrics/visualrefpoint-x-in");
        if (units != nil and origin_in != nil) {
            foreach (var unit; units.getChildren("unit")) {
                var (aft_in, up_in) = (to_number(value_at(unit, "x-position")), to_number(value_at(unit, "z-position")));
                if (aft_in != nil and up_in != nil) append(wheels, [origin_in - aft_in, up_in]);
            }
        } else {
            foreach (var gear; props.globals.getNode("/gear", 1).getChildren("gear")) {
                var (ahead_in, up_in) = (to_number(value_at(gear, "xoffset-in")), to_number(value_at(gear, "zoffset-in")));
                if (ahead_in != nil and up_in != nil) append(wheels, [ahead_in, up_in]);
            }
        }
        # Tail skids and wing tips are often listed as wheels too: those are well above the lowest.
        var (lowest_in, front_in, back_in) = (1e9, -1e9, 1e9);
        foreach (var wheel; wheels) lowest_in = math.min(lowest_in, wheel[1]);
        foreach (var wheel; wheels) {
            if (wheel[1] > lowest_in + 40) continue;
            (front_in, back_in) = (math.max(front_in, wheel[0]), math.min(back_in, wheel[0]));
        }
        if (front_in - back_in < 20) return "";
        var (behind_in, count) = (0, 0);  # it turns about the middle of its main wheels
        foreach (var wheel; wheels) {
            if (wheel[1] > lowest_in + 40 or wheel[0] > (front_in + back_in) / 2) continue;
            (behind_in, count) = (behind_in + front_in - wheel[0], count + 1);
        }
        return me._pair("nose", [front_in * me.M_PER_IN]) ~ me._pair("wheelbase", [behind_in / count * me.M_PER_IN]);
    },

    _eye: func {
        var offset_m = func(axis) UserFacts._number("/sim/view/config/" ~ axis ~ "-offset-m") or 0;
        return offset_m("z") ? me._pair("eye", [-offset_m("z"), offset_m("x"), offset_m("y")]) : "";
    },

    _doors: func {
        var text = "";
        for (var i = 0; i < me.DOORS; i += 1) {
            var door = props.globals.getNode("/sim/model/door[" ~ i ~ "]");
            if (door == nil) continue;
            var at = func(axis) to_number(value_at(door, "position-" ~ axis ~ "-m"), 999);
            if (at("x") != nil and at("y") != nil) text ~= me._pair("door" ~ i, [-at("x"), at("y"), at("z") or 0]);
        }
        return text;
    },

    _number: func(path) to_number(value_at(props.globals, path), 1e6),

    _pair: func(name, values) {
        forindex (var i; values) values[i] = sprintf("%.2f", math.clamp(values[i], -9999, 9999));
        return " " ~ name ~ "=" ~ string.join(",", values);
    },
};
