# Text for commands and for the screen.

# As one word of a command.
var quoted = func(text) '"' ~ string.replace(text, '"', '""') ~ '"';

# Never cut inside a UTF-8 character.
var shortened = func(text, bytes) {
    if (size(text) <= bytes) return text;
    var continues = func(byte) byte < -64 or (byte >= 128 and byte < 192);
    for (bytes -= 3; bytes > 0 and continues(text[bytes]); bytes -= 1) nil;
    return substr(text, 0, bytes) ~ "...";
};

# From UTF-8, for the dialogs' fonts. Any other character becomes a question mark.
var latin1 = func(text) {
    var (out, byte) = ("", func(i) i >= size(text) ? 0 : text[i] < 0 ? text[i] + 256 : text[i]);
    for (var i = 0; i < size(text); i += 1) {
        var (c, letter) = (byte(i), bits.buf(1));
        letter[0] = c < 128 ? c : (c == 194 or c == 195) ? (c - 194) * 64 + byte(i + 1) : `?`;
        if (c < 128 or c >= 192) out ~= letter;
    }
    return out;
};
