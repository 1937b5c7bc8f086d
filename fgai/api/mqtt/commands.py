"""Runs the commands that came by MQTT, and posts their replies and reports."""

from dataclasses import replace

from fgai.api.mqtt.mailbox import Mailbox
from fgai.api.mqtt.request import read_request
from fgai.bridge.hub import Hub
from fgai.commands.registry import Reply, report
from fgai.tasks.job import Job

REMEMBERED_REQUESTS = 1000


class Commands:
    def __init__(self, hub: Hub, mailbox: Mailbox) -> None:
        self._hub, self._mailbox = hub, mailbox
        self._answered: dict[tuple[str, str], Reply] = {}  # by NAME and request ID

    async def run(self, name: str, command: bytes) -> None:
        request = read_request(command)

        def tell(final: Reply) -> None:
            self._mailbox.post(f"replies/{name}", request.worded(final))

        def tell_end(job: Job) -> None:
            self._mailbox.post(f"reports/{name}", request.worded(report(job)))

        if (key := (name, repr(request.id))) in self._answered:
            return self._answered[key].when_final(tell)
        reply = await self._hub.in_turn(lambda: self._hub.registry.execute(request.line))
        if request.id is not None:
            self._answered[key] = replace(reply, job=None)  # a task would keep its entity in memory
            if len(self._answered) > REMEMBERED_REQUESTS:
                del self._answered[next(iter(self._answered))]
        self._hub.when_answered(reply, tell)
        if reply.job and reply.job.is_over:
            tell_end(reply.job)
        elif reply.job:
            reply.job.on_end.append(tell_end)
