<?xml version="1.0" encoding="UTF-8"?>
<!-- FlightGear's high Schiphol jetway, driven by properties below its own AI node. -->
<PropertyList include="Models/Airport/Jetway/EHAM_gate_2.xml">
  <!-- The included file's paths would be looked up beside this one. -->
  <path>Models/Airport/Jetway/EHAM_gate_2.ac</path>
  <texture-path>Models/Airport/Jetway</texture-path>

  <!-- Its animations take their property names from these. -->
  <extend-m type="string">jetway/extension-m</extend-m>
  <heading-deg type="string">jetway/heading-deg</heading-deg>
  <pitch-deg type="string">jetway/pitch-deg</pitch-deg>
  <entrance-heading-deg type="string">jetway/cab-heading-deg</entrance-heading-deg>

  <animation n="101" include="click.xml">
    <object-name>Jetway</object-name>
    <object-name>Rotunda</object-name>
    <object-name>Tunnel1</object-name>
    <object-name>Tunnel2</object-name>
    <object-name>Entrance</object-name>
    <object-name>Support</object-name>
    <object-name>SupportGirder</object-name>
  </animation>
</PropertyList>
