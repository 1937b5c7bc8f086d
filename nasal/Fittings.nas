# Gives an aircraft's model lamps and the sound of engines, in a model of our own that holds it.
#
# An object's `fittings` are the kind of engine, and then x, y and z for each lamp of Models/fgai/fittings.xml.

var Fittings = {
    TEMPLATE: "Models/fgai/fittings.xml",
    LAMPS: 10,
    ENGINES: ["jet", "propeller", "rotor"],
    written: {},

    # The file to load in place of `model`.
    round: func(model, fittings) {
        var words = split(" ", fittings);
        if (model == "" or vecindex(me.ENGINES, words[0]) == nil) return model;
        var folder = getprop("/sim/fg-home") ~ "/Export/fgai";
        var file = folder ~ "/" ~ md5(model ~ fittings) ~ ".xml";
        if (!contains(me.written, file)) {
            call(func {
                os.path.new(file).create_dir();
                var stream = io.open(file, "w");
                io.write(stream, me._fitted(model, words));
                io.close(stream);
            }, [], nil, nil, var errors = []);
            me.written[file] = !size(errors);
        }
        return me.written[file] ? file : model;
    },

    # Text, as a property tree takes ten times as long to build and save.
    _fitted: func(model, words) {
        var text = '<?xml version="1.0" encoding="UTF-8"?><PropertyList include="' ~ me.TEMPLATE ~ '">';
        var number = func(i) i < size(words) ? to_number(words[i], 1000) or 0 : 0;
        for (var lamp = 0; lamp < me.LAMPS; lamp += 1) {
            text ~= sprintf('<model n="%d"><offsets><x-m>%.2f</x-m><y-m>%.2f</y-m><z-m>%.2f</z-m></offsets></model>',
                lamp, number(3 * lamp + 1), number(3 * lamp + 2), number(3 * lamp + 3));
        }
        var path = string.replace(string.replace(string.replace(model, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
        return text ~ '<model n="' ~ me.LAMPS ~ '"><name>airframe</name><path>' ~ path ~ "</path></model>"
            ~ "<sound><path>Sounds/fgai/" ~ words[0] ~ ".xml</path></sound></PropertyList>";
    },
};
