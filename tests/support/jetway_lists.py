"""Writes an ICAO.jetways.xml."""


def write_list(root, icao, jetways):
    """Each jetway is (latitude, longitude, STG heading), and perhaps a dict of its initial position."""
    file = root.joinpath("Airports", *icao[:3], f"{icao}.jetways.xml")
    file.parent.mkdir(parents=True, exist_ok=True)
    text = ""
    for number, (lat, lon, heading, *rest) in enumerate(jetways):
        pose = "".join(f"<{name}>{value}</{name}>" for name, value in (rest[0] if rest else {}).items())
        text += (
            f"<jetway><model>generic</model><gate>{number}</gate><latitude-deg>{lat}</latitude-deg>"
            f"<longitude-deg>{lon}</longitude-deg><elevation-m>-7</elevation-m>"
            f"<heading-deg>{heading}</heading-deg><initial-position>{pose}</initial-position></jetway>\n"
        )
    file.write_text(f'<?xml version="1.0"?>\n<PropertyList>\n{text}</PropertyList>\n')
    return file
