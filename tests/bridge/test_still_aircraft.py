from fgai.bridge.scenery.still_aircraft import taken_stands
from stg_tools.tiles import tile_folder, tile_index
from tests.support.traffic_day import Day


def test_no_aircraft_is_parked_inside_one_of_the_scenerys(tmp_path):
    day, root = Day(tmp_path / "run", "XMPL", None), tmp_path / "scenery"
    airport = day.simulation.tasks.airports("XMPL")
    first, *_, last = airport.stands
    for model, stand in (("Models/Aircraft/B737.xml", first), ("Models/Airport/stairs.ac", last)):
        tile = tile_index(*stand.position)
        file = root / "Objects" / tile_folder(tile) / f"{tile}.stg"
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a") as stream:
            stream.write(f"OBJECT_SHARED {model} {stand.position.lon_deg} {stand.position.lat_deg} 40 0\n")
    assert taken_stands(airport, [root]) == {first.name}

    day.simulation.traffic.taken_stands = lambda airport: taken_stands(airport, [root])
    day.send("traffic XMPL movements-per-hour=20")
    used = {event["stand"] for event in day.run(5400).said("on-stand")}
    assert len(used) >= 4 and first.name not in used
