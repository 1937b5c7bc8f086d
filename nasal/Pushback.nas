# Moves the user's aircraft after the guide that a bridge drives (fgai/apron/user_push.py).
#
# An aircraft's own pushback is told a speed and a steering angle. Without one, JSBSim is given its speed and
# heading in each frame, and YASim, which takes nothing else, its position.

var Pushback = {
    CATCH_UP: 0.6,  # m/s for each metre that it lags
    AIM_M: 7,       # behind it, at which it would meet the guide's line
    FULL_STEERING_DEG: 45,
    SLACK_DEG: 2,   # beyond which its own pushback is helped round: a nose wheel may steer less than a tug
    M_PER_DEG: 111300,
    AUTO: "/sim/model/autopush/",
    OLDER: "/sim/model/pushback/",

    # The bridge tells them apart by their rank.
    MEANS: {
        none: { rank: 0 },
        yasim: {
            rank: 1,
            drive: func(step) {
                var place = geo.aircraft_position().apply_course_distance(step.heading + 180, -step.speed * step.seconds);
                setprop("/position/latitude-deg", place.lat());
                setprop("/position/longitude-deg", place.lon());
            },
        },
        jsb: {
            rank: 2,
            drive: func(step) {
                setprop("/orientation/heading-deg", geo.normdeg(step.heading + step.turn * step.speed * step.seconds));
                setprop("/velocities/uBody-fps", step.speed * M2FT);
            },
        },
        autopush: {
            rank: 3,
            attach: func(on) setprop(Pushback.AUTO ~ "enabled", on),
            drive: func(step) {
                setprop(Pushback.AUTO ~ "target-speed-km_h", step.speed * 3.6);
                setprop(Pushback.AUTO ~ "steer-cmd-norm", step.steering);
            },
        },
        older: {
            rank: 3,
            attach: func(on) {
                setprop(Pushback.OLDER ~ "enabled", on);
                interpolate(Pushback.OLDER ~ "position-norm", on, 3);
            },
            drive: func(step) {
                setprop(Pushback.OLDER ~ "target-speed-fps", step.speed * M2FT);
                setprop("/controls/flight/rudder", step.steering);
            },
        },
    },

    means: func {
        if (getprop(me.AUTO ~ "available")) return me.MEANS.autopush;
        if (getprop(me.OLDER ~ "kp") != nil) return me.MEANS.older;
        var model = getprop("/sim/flight-model");
        return model == "jsb" or model == "yasim" ? me.MEANS[model] : me.MEANS.none;
    },

    new: func {
        var m = { parents: [Pushback], listeners: Listeners.new(), guide: nil, by: nil, name: "" };
        m.timer = maketimer(0, func m._step());
        m.listeners.on_write(props.globals.getNode("/fgai/apron/guide", 1), func(node) m._follow(text_at(node.getParent(), "guide")));
        m.listeners.on_write(props.globals.getNode("/fgai/bridge/connected", 1), func(node) node.getValue() or m._follow(""));
        return m;
    },

    del: func {
        me._follow("");
        me.listeners.del();
    },

    _follow: func(name) {
        if (name == me.name) return;
        if (me.by != nil and contains(me.by, "attach")) {
            me.by.drive({ speed: 0, steering: 0 });
            me.by.attach(0);
        }
        (me.name, me.guide, me.by) = (name, nil, name == "" or !me.means().rank ? nil : me.means());
        if (me.by == nil) return me.timer.stop();
        if (contains(me.by, "attach")) me.by.attach(1);
        me.timer.start();
    },

    _step: func {
        if (me.guide == nil) {
            foreach (var node; props.globals.getNode("/ai/models").getChildren("object")) {
                if (text_at(node, "name") == me.name and text_at(node, "state") == "loaded") me.guide = node;
            }
        }
        var seconds = getprop("/sim/time/delta-sec");
        if (me.guide == nil or text_at(me.guide, "state") != "loaded" or !seconds or Replay.is_on()) return;
        var of = func(path) to_number(value_at(me.guide, path)) or 0;
        var heading = getprop("/orientation/heading-deg");
        var gear = geo.aircraft_position().apply_course_distance(heading + 180, of("guide/origin-m"));
        var north_m = (of(LATITUDE) - gear.lat()) * me.M_PER_DEG;
        var east_m = geo.normdeg180(of(LONGITUDE) - gear.lon()) * math.cos(gear.lat() * D2R) * me.M_PER_DEG;
        var (cos, sin, speed) = (math.cos(heading * D2R), math.sin(heading * D2R), of("guide/speed-mps"));
        var (ahead_m, right_m) = (north_m * cos + east_m * sin, east_m * cos - north_m * sin);
        if (speed == 0 and ahead_m > -0.1 and !contains(me.by, "attach")) return;

        var off_deg = geo.normdeg180(of(HEADING) - heading) - math.clamp(right_m / me.AIM_M * R2D, -10, 10);
        var turn = math.clamp(of("guide/turn-deg-per-m") - off_deg / 2.5, -12, 12);
        var short_deg = off_deg - math.clamp(off_deg, -me.SLACK_DEG, me.SLACK_DEG);
        if (short_deg and speed and contains(me.by, "attach") and getprop("/sim/flight-model") == "jsb") {
            setprop("/orientation/heading-deg", geo.normdeg(heading + math.clamp(short_deg, -4, 4) * math.min(2 * seconds, 1)));
        }
        var steering_deg = math.atan2(turn * D2R * of("guide/wheelbase-m"), 1) * R2D;
        me.by.drive({
            seconds: seconds, heading: heading, turn: turn,
            speed: math.min(speed + math.clamp(me.CATCH_UP * ahead_m, -0.4, 0.4), 0),
            steering: math.clamp(steering_deg / me.FULL_STEERING_DEG, -1, 1),
        });
    },
};
