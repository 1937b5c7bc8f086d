<?xml version="1.0" encoding="UTF-8"?>
<!-- FlightGear's Schiphol jetway, driven by properties below its own AI node. -->
<PropertyList include="Models/Airport/Jetway/EHAM_gate.xml">
  <!-- The included file's paths would be looked up beside this one. -->
  <path>Models/Airport/Jetway/EHAM_gate.ac</path>
  <texture-path>Models/Airport/Jetway</texture-path>

  <!-- Its animations take their property names from these. -->
  <extend-m type="string">jetway/extension-m</extend-m>
  <heading-deg type="string">jetway/heading-deg</heading-deg>
  <pitch-deg type="string">jetway/pitch-deg</pitch-deg>
  <entrance-heading-deg type="string">jetway/cab-heading-deg</entrance-heading-deg>

  <!-- The three faces of the sign on the rotunda. -->
  <text n="0"><type>text-value</type><property>jetway/sign</property><format>%s</format></text>
  <text n="1"><type>text-value</type><property>jetway/sign</property><format>%s</format></text>
  <text n="2"><type>text-value</type><property>jetway/sign</property><format>%s</format></text>

  <animation n="101" include="click.xml">
    <object-name>Terminal</object-name>
    <object-name>Rotunda</object-name>
    <object-name>Tunnel1</object-name>
    <object-name>Tunnel2</object-name>
    <object-name>Entrance</object-name>
    <object-name>Support</object-name>
  </animation>
</PropertyList>
