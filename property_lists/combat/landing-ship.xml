<?xml version="1.0" encoding="UTF-8"?>
<!-- FlightGear's model has its bow along +x, so it is turned round. -->
<PropertyList>
  <path>Scenery/Models/Maritime/Military/Amphibious_assault_ship.ac</path>
  <offsets>
    <heading-deg>180</heading-deg>
  </offsets>
</PropertyList>
