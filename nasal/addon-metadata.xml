<?xml version="1.0" encoding="UTF-8"?>
<PropertyList>
  <meta>
    <file-type type="string">FlightGear add-on metadata</file-type>
    <format-version type="int">1</format-version>
  </meta>
  <addon>
    <identifier type="string">org.flightgear.addons.fgai</identifier>
    <name type="string">fgai</name>
    <version type="string">0.1.0</version>
    <short-description type="string">Loads, moves and animates objects under /ai/models/object[n].</short-description>
    <license>
      <designation type="string">GNU GPL version 2 or later</designation>
    </license>
    <min-FG-version type="string">2020.3.0</min-FG-version>
  </addon>
</PropertyList>
