<?xml version="1.0" encoding="UTF-8"?>
<!-- Include this in a bridge's property file, and add a name. See docs/reference/mechanisms.md. -->
<PropertyList>
  <type>bridge</type>
  <animated-model>bridge-model.xml</animated-model>
  <static-model>bridge-static.ac</static-model>
  <range-m>600</range-m>

  <mechanism>
    <joint>
      <name>barriers</name> <property>bridge/barriers-deg</property>
      <max>90</max> <speed>18</speed> <ramp-s>2</ramp-s>
    </joint>
    <joint>
      <name>leaves</name> <property>bridge/leaves-deg</property>
      <max>82</max> <speed>2.5</speed> <ramp-s>5</ramp-s>
    </joint>

    <pose> <name>closed</name> </pose>
    <pose>
      <name>open</name>
      <step> <barriers>90</barriers> </step>
      <step> <leaves>82</leaves> </step>
    </pose>

    <trigger>
      <pose>open</pose>
      <near>ship</near> <near>user</near> <approaching>true</approaching>
      <zone> <length-m>30</length-m> <width-m>38</width-m> <lengthwise>true</lengthwise> </zone>
      <below-m>6</below-m> <user-length-m>40</user-length-m>
      <early-s>15</early-s> <hold-s>8</hold-s>
    </trigger>
  </mechanism>
</PropertyList>
