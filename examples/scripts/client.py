"""Puts a windsock 30 m in front of you, and slides it 10 m to its right. With fgai's own client."""

import fgai

with fgai.connect() as sim:
    sock = sim.spawn("Models/Airport/windsock.xml", name='Þór\'s "sock" <1>', forward_m=30)
    sock.move(right_m=10, seconds=1).wait()
    sock.keep()
