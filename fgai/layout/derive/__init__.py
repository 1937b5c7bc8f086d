"""Works out the taxi lines and stands that an airport's files lack.

Each source fills what those before it leave open. Lines come from the ground network, apt.dat's taxi routes,
painted centre lines, and the middle of the pavement. Stands come from the ground network, jetways, start
places, painted lead-in lines, and rows along the aprons' edges: as many of each size as the timetable needs
at its peak. They keep clear of buildings only as far as those are AC3D models over 2 m high.
"""
