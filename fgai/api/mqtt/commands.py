"""Runs the commands that came by MQTT, and posts their replies and reports."""

import json
from contextlib import suppress
from dataclasses import replace

from fgai.api.mqtt.mailbox import Mailbox
from fgai.bridge.hub import Hub
from fgai.commands.registry import Reply, report

REMEMBERED_REQUESTS = 1000


class Commands:
    def __init__(self, hub: Hub, mailbox: Mailbox) -> None:
        self._hub, self._mailbox = hub, mailbox
        self._answered: dict[tuple[str, str], Reply] = {}  # by NAME and request ID

    def run(self, name: str, command: bytes) -> None:
        line, request_id = _read(command)

        def worded(reply: Reply) -> str:
            if request_id is None:
                return reply.line
            return json.dumps(reply.answer() | {"request-id": request_id}, ensure_ascii=False, default=str)

        post, key = self._mailbox.post, (name, repr(request_id))

        def tell(final: Reply) -> None:
            post(f"replies/{name}", worded(final))

        if key in self._answered:
            return self._answered[key].when_final(tell)
        reply = self._hub.registry.execute(line)
        if request_id is not None:
            self._answered[key] = replace(reply, job=None)  # a task would keep its entity in memory
            if len(self._answered) > REMEMBERED_REQUESTS:
                del self._answered[next(iter(self._answered))]
        self._hub.when_answered(reply, tell)
        if reply.job and reply.job.is_over:
            post(f"reports/{name}", worded(report(reply.job)))
        elif reply.job:
            reply.job.on_end.append(lambda job: post(f"reports/{name}", worded(report(job))))


def _read(command: bytes) -> tuple[str, str | int | None]:
    """The line for the registry, and the request's ID if it has one."""
    try:
        line = command.decode("utf-8-sig")
    except UnicodeDecodeError:
        line = command.decode("latin-1")
    with suppress(ValueError, RecursionError):  # the registry words these faults
        fields = json.loads(line)
        if isinstance(fields, dict) and isinstance(fields.get("request-id"), str | int):
            request_id = fields.pop("request-id")
            return json.dumps(fields, ensure_ascii=False), request_id
    return line, None
