<?xml version="1.0" encoding="UTF-8"?>
<!-- A bus. -->
<PropertyList include="vehicle.xml">
  <path>apronbus.ac</path>
</PropertyList>
