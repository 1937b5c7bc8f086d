# Lines of text over the view, in the middle. It takes neither clicks nor keys.

var Sign = {
    FONT: "LiberationFonts/LiberationSans-Bold.ttf",
    WHITE: "#f0f0f0",

    # A negative `top` counts from the bottom of the view. `lines` holds each line's [top, font size].
    new: func(width, height, top, lines) {
        return { parents: [Sign], width: width, height: height, top: top, lines: lines, window: nil, texts: [] };
    },

    del: func {
        if (me.window != nil) me.window.del();
        me.window = nil;
    },

    show: func(texts, colours = nil) {
        if (me.window == nil) me._make();
        var (width, height) = (getprop("/sim/startup/xsize") or 800, getprop("/sim/startup/ysize") or 600);
        me.window.setPosition((width - me.width) / 2, me.top < 0 ? height + me.top : me.top);
        forindex (var i; texts) me.texts[i].setText(texts[i]).setColor(colours == nil ? me.WHITE : colours[i]);
        me.window.setBool("visible", 1);
    },

    hide: func {
        if (me.window != nil) me.window.setBool("visible", 0);
    },

    _make: func {
        me.window = canvas.Window.new([me.width, me.height], nil, nil, 0);
        me.window.setBool("capture-events", 0);
        var group = me.window.createCanvas().setColorBackground(0.05, 0.05, 0.05, 0.8).createGroup();
        me.texts = [];
        foreach (var line; me.lines) {
            append(me.texts, group.createChild("text").setFont(me.FONT).setFontSize(line[1])
                .setAlignment("center-baseline").setMaxWidth(me.width - 16).setTranslation(me.width / 2, line[0] + line[1]));
        }
    },
};
