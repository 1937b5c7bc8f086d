"""A command as it came by MQTT, and the form that its replies take."""

import json
from contextlib import suppress
from typing import NamedTuple

from fgai.commands.registry import Reply
from stg_tools.files import decode


class Request(NamedTuple):
    line: str  # for the registry
    id: str | int | None = None

    def worded(self, reply: Reply) -> object:
        return reply.line if self.id is None else reply.answer() | {"request-id": self.id}


def read_request(command: bytes) -> Request:
    line = decode(command)
    with suppress(ValueError, RecursionError):  # the registry words these faults
        fields = json.loads(line)
        if isinstance(fields, dict) and isinstance(fields.get("request-id"), str | int):
            request_id = fields.pop("request-id")
            return Request(json.dumps(fields, ensure_ascii=False), request_id)
    return Request(line)
