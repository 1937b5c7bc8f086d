import heapq
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fgai.link import codec
from fgai.link.session import Connected, Session, Taken
from tests.support.lossy import spoil

STATUS = "12.5,1,animated,64,-22,1000,63,-21,100,90,1,2,10,5"


class Peer:
    """The add-on's end of the stream, by the rules of nasal/Link.nas."""

    def __init__(self, bridge, epoch=1000):
        self.bridge, self.epoch = bridge, epoch
        self.received = self.acknowledged = self.count = 0
        self.early, self.outbox, self.delivered = {}, [], []

    def receive(self, packet):
        head, *messages = packet.split(";")
        epoch, _, number, ack, length = map(int, head.split(",")[2:])
        assert length == len(packet) - len(head)
        if epoch != self.epoch:
            return
        if ack > self.acknowledged:
            self.outbox, self.acknowledged = self.outbox[ack - self.acknowledged :], ack
        if self.received < number <= self.received + 64:
            self.early[number] = messages
        while self.received + 1 in self.early:
            self.received += 1
            self.delivered += self.early.pop(self.received)

    def packet(self):
        self.count += 1
        head = f"fgai1,{self.bridge},{self.epoch},{self.count},{self.received},{self.acknowledged + 1}"
        return ";".join([head, STATUS, *self.outbox[:20]])


def connect():
    session = Session(port=1234, window=12, resend_s=0.4)
    peer = Peer(session.id)
    assert isinstance(session.receive(peer.packet(), 0.0)[0], Connected)
    return session, peer


@pytest.mark.parametrize("share", [0.0, 0.25, 0.6])
@pytest.mark.parametrize("seed", range(3))
def test_messages_arrive_once_and_in_order_each_way(seed, share):
    rng, order, (session, peer) = random.Random(seed), itertools.count(), connect()
    down = [f"set,{n}," + "x" * rng.choice([1, 50, 1500, 3790]) for n in range(200)]
    up = [f"command,{n},help" for n in range(200)]
    under_way, heard = [], []
    for tick in range(3000):
        now_s = tick * 0.05
        if tick < 200:
            session.send(down[tick])
            peer.outbox.append(up[tick])
        for to_peer, packet in [*((True, each) for each in session.packets(now_s)), (False, peer.packet())]:
            assert len(packet) < 4000
            for delay_s in spoil(rng, share):
                heapq.heappush(under_way, (now_s + delay_s, next(order), to_peer, packet))
        while under_way and under_way[0][0] <= now_s:
            *_, to_peer, packet = heapq.heappop(under_way)
            if to_peer:
                peer.receive(packet)
            else:
                heard += session.receive(packet, now_s)
    assert peer.delivered == down
    assert [",".join(event) for event in heard if isinstance(event, list)] == up
    (heartbeat,) = session.packets(now_s + 60)
    assert ";" not in heartbeat and not peer.outbox
    assert not any(isinstance(event, Connected) for event in heard)


def test_no_more_than_the_window_is_under_way():
    session, _ = connect()
    for _ in range(50):
        session.send("x" * 3000)
    assert len(session.packets(0.0)) == 12
    assert session.packets(0.1) == []
    assert len(session.packets(0.5)) == 12


@pytest.mark.parametrize("late_s", [0.1, 60.0])
def test_a_new_epoch_starts_afresh_and_the_old_one_never_comes_back(late_s):
    session, old = connect()
    session.send("for the old one")
    new = Peer(session.id, 2000)
    assert isinstance(session.receive(new.packet(), 1.0)[0], Connected)
    old.outbox.append("command,1,help")
    assert session.receive(old.packet(), 1.0 + late_s) == []
    session.send("for the new one")
    for packet in session.packets(2.0 + late_s):
        new.receive(packet)
    assert new.delivered == ["for the new one"]


def test_a_simulator_whose_clock_was_set_back_is_heard_after_a_silence():
    session, _ = connect()
    restarted = Peer(session.id, 500)
    assert session.receive(restarted.packet(), 0.5) == []
    assert isinstance(session.receive(restarted.packet(), 5.0)[0], Connected)


def test_an_addon_that_serves_another_bridge():
    session, _ = connect()
    assert session.receive(Peer("another", 3000).packet(), 1.0) == [Taken()]
    assert session.epoch == 1000


def test_a_cut_or_unreal_status_is_ignored():
    session, peer = connect()
    packet = peer.packet()
    spoiled = [packet[:end] for end in range(len(packet))] + [packet.replace("12.5", "nan")]
    assert [event for line in spoiled for event in session.receive(line, 1.0)] == []
    (status,) = session.receive(packet, 1.0)
    assert (status.time_s, status.viewer.alt_m, status.user.on_ground) == (12.5, 304.8, True)


@given(st.text() | st.text("0123456789,;-e.").map("fgai1,b,{}".format))
def test_rubbish_changes_nothing(line):
    session, _ = connect()
    assert session.receive(line, 1.0) in ([], [Taken()])
    assert session.epoch == 1000


@given(st.text())
def test_escaped_text_has_no_separator_and_comes_back(text):
    field = codec.escape(text)
    assert all("!" <= each <= "~" and each not in ",;|" for each in field)
    assert codec.unescape(field) == text.replace("\0", "")


def test_values_on_the_wire():
    assert [codec.typed(each) for each in (True, 7, 2**31, 0.5, "a b")] == [
        "b1", "i7", "d2147483648.0", "d0.5", "sa%20b",
    ]  # fmt: skip
    assert codec.numbers([0, 100, -1.25, 0.0004], 3) == "0|100|-1.25|0"
