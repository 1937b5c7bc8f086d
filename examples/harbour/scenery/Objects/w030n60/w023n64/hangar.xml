<PropertyList>
  <name>Hangar</name>
  <animated-model>Models/Harbour/hangar.xml</animated-model>
  <static-model>Models/Harbour/hangar.ac</static-model>
  <mechanism>
    <joint> <name>doors</name> <property>door/open-m</property> <max>5.8</max> <speed>0.4</speed> </joint>
    <pose> <name>closed</name> </pose>
    <pose> <name>open</name> <doors>5.8</doors> </pose>
    <trigger> <pose>open</pose> <near>user</near> <near>vehicle</near> <within-m>60</within-m> </trigger>
    <trigger> <pose>open</pose> <when> <flag>open-house</flag> </when> </trigger>
  </mechanism>
</PropertyList>
