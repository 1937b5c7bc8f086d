<?xml version="1.0" encoding="UTF-8"?>
<!-- FlightGear takes a bare .ac to be 20 m in radius, and hides it when that much is out of view. -->
<PropertyList>
  <path>quay.ac</path>
</PropertyList>
