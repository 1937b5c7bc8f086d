<?xml version="1.0" encoding="UTF-8"?>
<!-- An aircraft's engines, which run while its navigation lights are on. The samples are FlightGear's. -->
<PropertyList>
  <fx>
    <engine>
      <name>engine</name> <mode>looped</mode> <path>Sounds/jet.wav</path>
      <condition> <property>controls/lighting/nav-lights</property> </condition>
      <volume> <property>velocities/true-airspeed-kt</property> <factor>0.01</factor> <offset>0.35</offset> <max>1</max> </volume>
      <pitch> <property>velocities/true-airspeed-kt</property> <factor>0.003</factor> <offset>0.8</offset> <max>0.5</max> </pitch>
      <reference-dist>70</reference-dist> <max-dist>4000</max-dist>
    </engine>
  </fx>
</PropertyList>
