<?xml version="1.0" encoding="UTF-8"?>
<!-- The same on YASim's wheels. -->
<PropertyList include="airliner-set.xml">
  <sim> <flight-model>yasim</flight-model> <aero>yasim-wheels</aero> </sim>
</PropertyList>
