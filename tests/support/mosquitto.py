"""The real Mosquitto on a free loopback port, and a client that watches it."""

import getpass
import os
import shutil
import socket
import subprocess
import threading
import time

import paho.mqtt.client as paho

from tests.support.paths import missing
from tests.support.ports import unused_port


def program(name):
    found = shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
    return found or missing(name)


def until(condition, patience_s=30):
    end_s = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < end_s, "it did not happen in time"
        time.sleep(0.02)
    return result


class Mosquitto:
    """`with Mosquitto(tmp_path) as broker:` gives `broker.url` and `broker.port`."""

    def __init__(self, folder, login=None, tls=False, persistent=False):
        self.port, self.login, self.ca_file = unused_port(), login, None
        self.url = f"{'mqtts' if tls else 'mqtt'}://127.0.0.1:{self.port}"
        self._config, self.log = folder / "mosquitto.conf", folder / "mosquitto.log"
        lines = [f"user {getpass.getuser()}", f"listener {self.port} 127.0.0.1"]
        lines.append(f"allow_anonymous {'false' if login else 'true'}")
        if login:
            subprocess.run([program("mosquitto_passwd"), "-c", "-b", folder / "passwd", *login], check=True)
            lines.append(f"password_file {folder / 'passwd'}")
        if tls:
            self.ca_file, key = folder / "broker.pem", folder / "broker.key"
            request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=b"
            files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", self.ca_file]
            subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)
            lines += [f"certfile {self.ca_file}", f"keyfile {key}"]
        if persistent:
            lines += ["persistence true", f"persistence_location {folder}/"]
        self._config.write_text("\n".join(lines) + "\n")

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen([program("mosquitto"), "-c", self._config], stderr=log)
        until(self._listens)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.process.kill()

    def _listens(self):
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Watcher:
    """Subscribes, and keeps each (topic, text) in `messages`. `retained` is what the broker held before."""

    def __init__(self, broker, *topics):
        self.messages, self.retained = [], {}
        self.client = client = paho.Client(paho.CallbackAPIVersion.VERSION2)
        if broker.login:
            client.username_pw_set(*broker.login)
        if broker.ca_file:
            client.tls_set(str(broker.ca_file))
        ready = threading.Event()
        client.on_message = self._keep
        client.on_unsubscribe = lambda *_: ready.set()
        client.connect("127.0.0.1", broker.port)
        client.subscribe([(topic, 0) for topic in topics or ["#"]])
        client.unsubscribe("nothing")  # its answer comes after the retained messages
        client.loop_start()
        assert ready.wait(30)

    def _keep(self, _client, _data, message):
        if message.retain:
            self.retained[message.topic] = message.payload.decode()
        self.messages.append((message.topic, message.payload.decode(errors="replace")))

    def on(self, topic):
        return [text for each, text in list(self.messages) if each == topic]

    def publish(self, topic, text, retain=False):
        self.client.publish(topic, text, qos=1, retain=retain).wait_for_publish(30)

    def ask(self, line, name="test", retain=False, prefix="fgai"):
        replies = f"{prefix}/replies/{name}"
        before = len(self.on(replies))
        self.publish(f"{prefix}/commands/{name}", line, retain)
        return until(lambda: self.on(replies)[before:])[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()
