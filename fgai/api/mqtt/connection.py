"""An aiomqtt client for the broker, which hands each message over as it is read."""

import asyncio
import logging
import socket
from collections.abc import Callable

import aiomqtt

from fgai.api.mqtt.address import Address

PATIENCE_S = 10

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # aiomqtt's warnings are not for the user's terminal

Receiver = Callable[
    [str, bytes, bool], None
]  # the topic less the prefix, the payload, whether it was retained


def new_client(
    address: Address, identifier: str, receive: Receiver, will: aiomqtt.Will | None = None
) -> aiomqtt.Client:
    """The broker ends an earlier connection of the same identifier."""

    class Unqueued(asyncio.Queue[aiomqtt.Message]):
        """aiomqtt reads faster than it hands messages over, so a flood would pile up in its queue."""

        def put_nowait(self, item: aiomqtt.Message) -> None:
            if isinstance(item.payload, bytes) and item.payload:  # an empty one only clears a retained one
                receive(item.topic.value.removeprefix(f"{address.prefix}/"), item.payload, item.retain)

    return aiomqtt.Client(
        address.host,
        address.port,
        username=address.username,
        password=address.password,
        tls_context=address.tls,
        identifier=identifier,
        clean_session=True,
        will=will,
        keepalive=PATIENCE_S,
        timeout=PATIENCE_S,
        queue_type=Unqueued,
        logger=log,
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],  # mirrors tell the time by round trips
    )
