<?xml version="1.0" encoding="UTF-8"?>
<!-- FlightGear's glass jetway, driven by properties below its own AI node. -->
<PropertyList include="Models/Airport/Jetway/glass.xml">
  <!-- The included file's paths would be looked up beside this one. -->
  <path>Models/Airport/Jetway/glass.ac</path>
  <texture-path>Models/Airport/Jetway</texture-path>

  <!-- Its animations take their property names from these. -->
  <extend-m type="string">jetway/extension-m</extend-m>
  <heading-deg type="string">jetway/heading-deg</heading-deg>
  <pitch-deg type="string">jetway/pitch-deg</pitch-deg>
  <entrance-heading-deg type="string">jetway/cab-heading-deg</entrance-heading-deg>
  <hood-deg type="string">jetway/hood-deg</hood-deg>

  <!-- The three faces of the sign on the cab. -->
  <text n="0"><type>text-value</type><property>jetway/sign</property><format>%s</format></text>
  <text n="1"><type>text-value</type><property>jetway/sign</property><format>%s</format></text>
  <text n="2"><type>text-value</type><property>jetway/sign</property><format>%s</format></text>

  <!-- With no airline's texture, this panel would show the jetway's whole texture sheet. Nothing sets the
       property, so it stays hidden. -->
  <animation n="100">
    <type>select</type>
    <object-name>AirlineSign</object-name>
    <condition><property>jetway/shows-airline</property></condition>
  </animation>

  <!-- Its own click already names the objects, and would take the click from a second one. -->
  <animation n="0" include="click.xml"/>
</PropertyList>
