"""What a program that has mistaken one of our ports for its own might send."""

import random

NOISE = random.Random(1).randbytes(3000)
NO_LINE_END = b"x" * 20_000
LINES = [
    b"",
    b"\n",
    b"\xff\x00\n",
    NOISE + b"\n",
    b"GET / HTTP/1.1\r\n\r\n",
    b"$GPGLL,4916.45,N,12311.12,W,225444,A*31\r\n",
    b"[" * 10_000 + b"\n",
    b'{"line": ["list"], "tag": {}}\n',
    b"fgai1,x\n",
    b"fgai1,b0,nan,0,1,1,0\n",
    b"fgai1,b0,1,0,1,0,12;remove,1000\n",
    b"fgai1,b0,1,1,0,1;1,1,animated" + b",1e999" * 11 + b"\n",
]
