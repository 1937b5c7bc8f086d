# Tells a bridge of the wind, and of the multiplayer aircraft nearby (fgai/atc/sightings.py).

var TrafficFacts = {
    PLAYERS_M: 100000,  # from the user
    PLAYERS: 30,        # fill one message at the most
    ON_GROUND_M: 8,     # a model's origin may be this high above its wheels

    new: func(node) {
        return { parents: [TrafficFacts], node: node };
    },

    tell: func {
        store_text(me.node, "wind", me._wind());
        if (getprop("/fgai/bridge/connected") and !Replay.is_on()) store_text(me.node, "multiplayer", me._players());
    },

    # The METAR's, as in the ATIS: the lowest layer's only creeps towards it. But --wind replaces every
    # layer and writes to none.
    _wind: func {
        var environment = props.globals.getNode("/environment");
        var is_on = func(path) is_true(environment.getNode(path));
        var (direction, speed) = ("config/boundary/entry/wind-from-heading-deg", "config/boundary/entry/wind-speed-kt");
        if (is_on("config/presets/wind-override")) {
            (direction, speed) = ("wind-from-heading-deg", "wind-speed-kt");
        } elsif (is_on("metar/valid") and (is_on("realwx/enabled") or is_on("params/metar-updates-environment"))) {
            (direction, speed) = ("metar/base-wind-dir-deg", "metar/base-wind-speed-kt");
        }
        var number = func(path) to_number(value_at(environment, path), 1000) or 0;
        return sprintf("%.0f %.0f", math.max(number(direction), 0), number(speed));  # a variable wind is from -1
    },

    _players: func {
        var (user, near) = (geo.aircraft_position(), []);
        foreach (var node; props.globals.getNode("/ai/models").getChildren("multiplayer")) {
            if (!is_true(node.getNode("valid"))) continue;
            var (lat, lon) = (to_number(value_at(node, LATITUDE), 90), to_number(value_at(node, LONGITUDE), 360));
            if (lat == nil or lon == nil) continue;
            var metres = user.distance_to(geo.Coord.new().set_latlon(lat, lon));
            if (metres < me.PLAYERS_M) append(near, { node: node, lat: lat, lon: lon, metres: metres });
        }
        var records = [];
        foreach (var player; sort(near, func(a, b) a.metres - b.metres)) {
            if (size(records) < me.PLAYERS) append(records, me._record(player.node, player.lat, player.lon));
        }
        return string.join(";", records);
    },

    _record: func(node, lat, lon) {
        var number = func(path) to_number(value_at(node, path), 1e5) or 0;
        var (alt_m, ground_m) = (number(ALTITUDE) * FT2M, ground_elevation_m(lat, lon));
        var speed_mps = number("velocities/true-airspeed-kt") * KT2MPS * (number("velocities/uBody-fps") < 0 ? -1 : 1);
        return sprintf("%s,%.6f,%.6f,%.0f,%.1f,%.1f,%d", me._name(node), lat, lon, alt_m, number(HEADING), speed_mps,
            ground_m != nil and alt_m - ground_m < me.ON_GROUND_M);
    },

    # A callsign is a stranger's text, and may hold the separators.
    _name: func(node) {
        var (callsign, name) = (substr(text_at(node, "callsign"), 0, 10), "");
        for (var i = 0; i < size(callsign); i += 1) name ~= string.isalnum(callsign[i]) ? chr(callsign[i]) : "-";
        return name == "" ? "no-" ~ node.getIndex() : name;
    },
};
