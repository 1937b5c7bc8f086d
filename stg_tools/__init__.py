"""FlightGear's scenery files: STG lines, PropertyLists and tiles. Usable without fgai."""
