<PropertyList>
  <name>Quay</name>
  <animated-model>Models/Harbour/quay.xml</animated-model>
</PropertyList>
