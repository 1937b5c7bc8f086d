"""Front ends over the command registry: the Python client, MQTT and the web page."""
