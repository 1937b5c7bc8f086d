#!/bin/sh
# Runs the program that this copy is named after from the Debian packages that are unpacked beside it, with their libraries.
root=$(dirname "$0")/root
libraries=$root/usr/lib/$(uname -m)-linux-gnu
export OSG_LIBRARY_PATH="$libraries" LIBGL_DRIVERS_PATH="$libraries/dri" QT_PLUGIN_PATH="$libraries/qt6/plugins"
exec "$libraries"/ld-linux*.so.* --library-path "$libraries:$libraries/pulseaudio:$libraries/libproxy:$root/usr/lib" \
    "$root/usr/games/$(basename "$0")" "$@"
