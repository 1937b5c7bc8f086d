<?xml version="1.0" encoding="UTF-8"?>
<!-- Include this in a crane's property file, and add a name. See docs/reference/mechanisms.md. -->
<PropertyList>
  <type>crane</type>
  <animated-model>crane-model.xml</animated-model>
  <static-model>crane-static.ac</static-model>
  <range-m>600</range-m>

  <mechanism>
    <joint>
      <name>slew</name> <property>crane/slew-deg</property>
      <min>-180</min> <max>180</max> <speed>4</speed> <ramp-s>5</ramp-s>
    </joint>
    <joint>
      <name>trolley</name> <property>crane/trolley-m</property>
      <min>6</min> <max>28</max> <speed>0.8</speed> <ramp-s>3</ramp-s>
    </joint>
    <joint>
      <name>hoist</name> <property>crane/hoist-m</property>
      <max>30</max> <speed>1.2</speed> <ramp-s>3</ramp-s>
    </joint>
    <joint>
      <name>grip</name> <property>crane/grip-norm</property>
      <max>1</max> <speed>0.4</speed> <ramp-s>1</ramp-s>
    </joint>

    <pose>
      <name>parked</name>
      <step> <hoist>0</hoist> </step>
      <step> <slew>0</slew> <trolley>12</trolley> </step>
    </pose>

    <!-- With the hoist 15 m down, the load stands at the height of the crane's feet. -->
    <place> <slew>0</slew> <trolley>24</trolley> <hoist>15</hoist> </place>
    <place> <slew>100</slew> <trolley>17</trolley> <hoist>15</hoist> </place>

    <trigger> <cycle>lift</cycle> <near>viewer</near> </trigger>
  </mechanism>
</PropertyList>
