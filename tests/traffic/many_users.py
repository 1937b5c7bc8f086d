"""Flies 200 users, fast and slow, polite and rude, at busy airports, and judges the tracks.

python -m tests.traffic.many_users [USERS [SEED [ICAO ...]]]
"""

import cmath
import math
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from tests.support.flyers import SLOPE, SPEEDS_MPS, Flyer
from tests.support.paths import corpus, fg_root
from tests.support.sky_audit import ALT, GEOD, LAT, LON, NM_M, TIME, Sky
from tests.support.traffic_day import Day, standing

AIRPORTS = {"EGLL": (75, 270), "EHAM": (60, 200), "PHNL": (28, 60), "BIKF": (30, 190), "XMPL": (24, 270)}
WARNED_S = 30  # the traffic could have avoided a user whose course and climb pointed at it so long before
CLASSES = {"C172": 0, "F16": 0, "AT72": 1, "B738": 1, "B744": 2}
BEHIND_S = 70, 75, 96  # the least that any follower keeps behind each class


def straight_in(flyer, chance):
    out_m = chance.uniform(150, 260) * flyer.fast_mps
    flyer.put(complex(-out_m, chance.uniform(-0.1, 0.1) * out_m), 0, min(SLOPE * out_m, 900), flyer.fast_mps)
    flyer.land(slows=flyer.polite or chance.random() < 0.5)


def circuit(flyer, chance):
    flyer.circuit(chance.choice((1, -1)))


def inbound(flyer, chance):
    start = cmath.rect(250 * flyer.fast_mps, chance.uniform(0, math.tau))
    fix = complex(-130 * flyer.slow_mps, math.copysign(25 * flyer.slow_mps, start.imag))
    flyer.put(start, math.degrees(cmath.phase(fix - start)), 1100, flyer.fast_mps)
    if flyer.polite:
        flyer.step(flyer.angle, 1100, flyer.fast_mps)
        flyer.step(flyer.angle, 1100, flyer.fast_mps)
        flyer.day.send(f"request landing {flyer.runway.name}")
    flyer.fly_to(fix - 30 * flyer.slow_mps, 120 * SLOPE * flyer.slow_mps + 100, 1.25 * flyer.slow_mps)
    flyer.land()


def departure(flyer, chance):
    day = flyer.day
    flyer.use(day.send("traffic").data["take-off-runway"])
    day.run(4)
    if not (reply := day.registry.execute("stand")).ok:
        return
    stand = flyer.layout.stand(reply.data["stand"])
    degrees = flyer.runway.threshold.heading_deg - stand.heading_deg
    flyer.put(flyer.seen(stand.position), degrees, 0, 0)
    day.run(6)
    if not (reply := day.registry.execute(f"request taxi {flyer.runway.name}")).ok:
        print(f"{day.icao} {day.user_type} on {stand.name}: {reply.text}")
    else:
        flyer.taxi()
        if flyer.polite:
            day.send(f"request take-off {flyer.runway.name}")
        flyer.has_left = flyer.take_off()
    day.send("stand none")
    flyer.leave()


def wrong_way(flyer, chance):
    ends = next([end.name for end in ends] for ends in flyer.layout.runways if flyer.runway.threshold in ends)
    flyer.use(next(name for name in ends if name != flyer.runway.name))
    straight_in(flyer, chance)


def across(flyer, chance):
    """Through the final, the holds or the climb-out, with a turn or two."""
    aim = complex(chance.uniform(-14_000, 8000), chance.choice((0, 0, 8000, -8000)))
    start, height_m = (
        aim + cmath.rect(130 * flyer.fast_mps, chance.uniform(0, math.tau)),
        chance.uniform(250, 1300),
    )
    flyer.put(start, math.degrees(cmath.phase(aim - start)), height_m, flyer.fast_mps)
    flyer.fly_to(aim, height_m, flyer.fast_mps)
    for _ in range(2):
        angle, height_m = chance.uniform(0, math.tau), chance.uniform(250, 1300)
        for _ in range(100):
            flyer.step(angle, height_m, flyer.fast_mps)
    flyer.leave()


POLITE, RUDE = (
    (straight_in, circuit, inbound, departure),
    (straight_in, circuit, inbound, departure, wrong_way, across, across),
)


def could_be_avoided(sky, loss):
    """The user's way of that long before, carried straight on, breaks the minima too."""
    before, then = (sky.at("user", loss.time_s - seconds) for seconds in (WARNED_S + 1, WARNED_S))
    other = sky.at(next(name for name in loss.ids if name != "user"), loss.time_s)
    onward = then + WARNED_S * (then - before)
    is_flying = not then[-1] and then[TIME] - before[TIME] == 1
    return (
        is_flying
        and GEOD.inv(onward[LON], onward[LAT], other[LON], other[LAT])[2] < NM_M
        and abs(onward[ALT] - other[ALT]) < 500
    )


def run(users, seed, icao):
    (rate, wind_deg), chance, counts = AIRPORTS[icao], random.Random(f"{seed}{icao}"), Counter()
    with tempfile.TemporaryDirectory() as folder:
        has_terrain = icao in ("PHNL", "BIKF")
        day = Day(folder, icao, None, [] if has_terrain else [corpus()], fg_root(), seed, terrain=has_terrain)
        home = day.simulation.tasks.airports(icao).position
        day.user = standing(home.lat_deg + 0.08, home.lon_deg)
        day.run(2).send(f"traffic {icao} movements-per-hour={rate} wind={wind_deg}/10")
        day.read_scenery().run(600)
        flights = []
        for number in range(users):
            flyer = Flyer(day, chance.choice(list(SPEEDS_MPS)), polite=not number % 2)
            flyer.has_left, plan = None, chance.choice(POLITE if flyer.polite else RUDE)
            plan(flyer, chance)
            day.run(60)
            flights.append(
                (day.events[flyer.since - 1].time_s, day.world.now_s, plan.__name__, day.user_type, flyer)
            )
            day.run(150 if flyer.polite else 420)
        report, sky = day.audit(terrain=has_terrain), Sky(folder)
    faults = [
        f"{icao}: {each}"
        for each in (*report.terrain, *report.jumps, *report.wakes)
        if "user" not in each.ids
    ]
    losses = [each for each in sky.losses() if not each.is_parallel]
    for began_s, ended_s, plan, type_name, flyer in flights:
        kind, who = (
            "polite" if flyer.polite else "rude",
            f"{icao} {type_name} {plan} {'polite' * flyer.polite}",
        )
        landed, around = (
            [x for x in sky.said(event) if began_s < x["time_s"] <= ended_s]
            for event in ("landed", "go-around")
        )
        counts.update(
            {
                f"{kind} users": 1,
                f"arrivals beside {kind} users": len(landed),
                f"go-arounds beside {kind} users": len(around),
            }
        )
        heard = [x["text"] for x in sky.said("radio", to="user") if began_s < x["time_s"] <= ended_s]
        counts["polite users sent around"] += flyer.polite and any("go around" in text for text in heard)
        counts["polite users who land uncleared"] += (
            flyer.polite and bool(flyer.landed_s) and not any("cleared to land" in text for text in heard)
        )
        counts["polite users who never get away"] += flyer.polite and flyer.has_left is False
        if flyer.polite and (around or not (flyer.landed_s or flyer.has_left)):
            print(who, began_s, *((x["time_s"], x["id"], x["reason"]) for x in around), heard[-3:])
        for each in landed if flyer.landed_s else ():
            gap_s = each["time_s"] - flyer.landed_s
            if each["runway"] == flyer.runway.name and 0 < gap_s < BEHIND_S[CLASSES[type_name]]:
                faults.append(f"{who}: {each['id']} lands {gap_s:.0f} s behind, at {each['time_s']}")
        for loss in (each for each in losses if "user" in each.ids and began_s < each.time_s <= ended_s):
            if could_be_avoided(sky, loss):
                faults.append(f"{who}: {loss}")
            else:
                counts[f"losses that a {kind} user's late turn or climb caused"] += 1
                print("late:", who, loss)
    among = [
        each
        for each in losses
        if "user" not in each.ids and each.alt_ft > np.min(sky.rows["user"][:, ALT]) + 600
    ]
    counts.update(
        {
            "losses among the traffic": len(among),
            "arrivals in all": len(sky.said("landed")),
            "diversions": len(sky.said("diverted")),
        }
    )
    print(*(f"among: {icao} {each}" for each in among[:4]), sep="\n")
    return counts, faults


def main(users="200", seed="0", *icaos):
    icaos = icaos or AIRPORTS
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(run, int(users) // len(icaos), int(seed)), icaos))
    faults = [fault for _, faults in results for fault in faults]
    print(*faults, f"{len(faults)} faults", sep="\n")
    counts = sum((counts for counts, _ in results), Counter())
    print(*(f"{count:6} {what}" for what, count in sorted(counts.items())), sep="\n")
    return (
        bool(faults)
        or counts["go-arounds beside polite users"] >= 0.03 * counts["arrivals beside polite users"]
    )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
