# The link's text format (fgai/link/codec.py). It is only ever split and converted: nothing here compiles it.

var wire = {
    MAGIC: "fgai1",

    escape: func(text) {
        var out = "";
        for (var i = 0; i < size(text); i += 1) {
            var c = text[i] < 0 ? text[i] + 256 : text[i];
            var plain = c > 32 and c < 127 and c != `%` and c != `,` and c != `;` and c != `|`;
            out ~= plain ? substr(text, i, 1) : sprintf("%%%02X", c);
        }
        return out;
    },

    unescape: func(field) {
        var pieces = split("%", field);
        var text = pieces[0];
        for (var i = 1; i < size(pieces); i += 1) {
            var byte = bits.buf(1);
            byte[0] = num("0x" ~ substr(pieces[i], 0, 2));
            text ~= byte ~ substr(pieces[i], 2);
        }
        return text;
    },

    # A value starts with its type: b, i, d or s.
    write: func(node, field) {
        var (type, text) = (field[0], substr(field, 1));
        if (type == `s`) node.setValue(me.unescape(text));
        elsif (type == `b`) node.setBoolValue(num(text));
        elsif (type == `i`) node.setIntValue(num(text));
        else node.setDoubleValue(num(text));
    },

    # Empty for a node that is missing or has no value.
    typed: func(node) {
        var value = node == nil ? nil : node.getValue();
        if (value == nil or typeof(value) != "scalar") return "";
        var type = node.getType();
        if (type == "STRING" or type == "UNSPECIFIED") return "s" ~ me.escape(substr(value, 0, 500));
        return type == "BOOL" ? "b" ~ value : sprintf("d%.15g", value);
    },

    # Dies on anything but finite numbers, and on one that is out of range for the property at `path`.
    numbers: func(field, separator = "|", path = "") {
        var (list, most) = (split(separator, field), POSE_LIMITS[path] or 1e300);
        var least = -most;
        forindex (var i; list) {
            if ((var number = num(list[i])) == nil or number > most or number < least) me.refuse(list[i], path);
            list[i] = number;
        }
        return list;
    },

    refuse: func(text, path) die(to_number(text) == nil ? "not a number: " ~ text : text ~ " is out of range for " ~ path),

    times: func(field, separator = "|") {
        var times = me.numbers(field, separator);
        for (var i = size(times) - 1; i > 0; i -= 1) {
            if (times[i] <= times[i - 1]) die("the times must rise");
        }
        return times;
    },
};
