<PropertyList>
  <name>Quay</name>
  <animated-model>Models/Harbour/quay.ac</animated-model>
</PropertyList>
