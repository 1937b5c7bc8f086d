<PropertyList include="mechanisms/crane.xml">
  <name>Crane</name> </PropertyList>
