<PropertyList include="mechanisms/bridge.xml">
  <name>Bridge</name> </PropertyList>
