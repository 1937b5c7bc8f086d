# Gives an aircraft's model lamps and the sound of engines, in a model of our own that holds it.
#
# An object's `fittings` are the kind of engine, and then x, y and z for each lamp of Models/fgai/fittings.xml.

var Fittings = {
    TEMPLATE: "Models/fgai/fittings.xml",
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
                io.write_properties(file, me._fitted(model, words));
            }, [], nil, nil, var errors = []);
            me.written[file] = !size(errors);
        }
        return me.written[file] ? file : model;
    },

    _fitted: func(model, words) {
        var (root, next) = (io.read_properties(resolvepath(me.TEMPLATE)), 1);
        foreach (var lamp; root.getChildren("model")) {
            foreach (var axis; ["x", "y", "z"]) {
                lamp.getNode("offsets/" ~ axis ~ "-m", 1).setDoubleValue(to_number(words[next], 1000) or 0);
                next += 1;
            }
        }
        var airframe = root.addChild("model");
        store_text(airframe, "name", "airframe");
        store_text(airframe, "path", model);
        store_text(root, "sound/path", "Sounds/fgai/" ~ words[0] ~ ".xml");
        return root;
    },
};
