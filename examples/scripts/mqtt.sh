#!/bin/sh
# The same job over MQTT, with a bridge that was started with --mqtt mqtt://localhost.
# Arguments go to mosquitto_pub, as in: sh mqtt.sh -h localhost -p 1883

mosquitto_pub "$@" -q 1 -t fgai/commands/example -l <<'LINES'
spawn Models/Airport/windsock.xml "Þór's ""sock"" <1>" forward-m=30
plan "Þór's ""sock"" <1>" move right-m=10 seconds=1
LINES
