"""The same job with flightgear-python. Start FlightGear with --telnet=socket,bi,60,127.0.0.1,5401,tcp.

python with_flightgear_python.py [PORT]
"""

import json
import sys
import time

from flightgear_python.fg_if import TelnetConnection

NAME = 'Þór\'s "sock" <1>'

fg = TelnetConnection("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 5401, rx_timeout_s=30)
fg.connect()


def await_ok(path):
    while not (text := fg.get_prop(path)):
        time.sleep(0.1)
    if not text.startswith("ok"):
        sys.exit(text)


def do(**command):
    fg.set_prop("/fgai/commands/example", json.dumps(command))  # JSON keeps any name on one line
    await_ok("/fgai/replies/example")
    await_ok("/fgai/reports/example")


do(command="spawn", model="Models/Airport/windsock.xml", name=NAME, forward_m=30)
do(command="task", name=NAME, type="move", right_m=10, seconds=1)
