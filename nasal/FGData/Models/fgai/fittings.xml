<?xml version="1.0" encoding="UTF-8"?>
<!-- An aircraft's lamps. Fittings.nas puts them in their places, and adds the aircraft and its sound. -->
<PropertyList>
  <model> <name>fgai-nav</name> <path>Models/fgai/red.xml</path> </model>
  <model> <name>fgai-nav</name> <path>Models/fgai/green.xml</path> </model>
  <model> <name>fgai-nav</name> <path>Models/fgai/white.xml</path> </model>
  <model> <name>fgai-beacon</name> <path>Models/fgai/red.xml</path> </model>
  <model> <name>fgai-beacon</name> <path>Models/fgai/red.xml</path> </model>
  <model> <name>fgai-strobe</name> <path>Models/fgai/flash.xml</path> </model>
  <model> <name>fgai-strobe</name> <path>Models/fgai/flash.xml</path> </model>
  <model> <name>fgai-landing</name> <path>Models/fgai/beam.xml</path> </model>
  <model> <name>fgai-landing</name> <path>Models/fgai/beam.xml</path> </model>
  <model> <name>fgai-taxi</name> <path>Models/fgai/beam.xml</path> </model>
  <animation>
    <type>select</type> <object-name>fgai-nav</object-name>
    <condition>
      <property>controls/lighting/nav-lights</property>
    </condition>
  </animation>
  <animation>
    <type>select</type> <object-name>fgai-beacon</object-name>
    <condition>
      <property>controls/lighting/beacon</property>
      <less-than>
        <expression> <mod>
          <sum> <property>/sim/time/elapsed-sec</property> <product> <property>id</property> <value>0.37</value> </product> </sum>
          <value>1.1</value>
        </mod> </expression>
        <value type="double">0.3</value>
      </less-than>
    </condition>
  </animation>
  <animation>
    <type>select</type> <object-name>fgai-strobe</object-name>
    <condition>
      <property>controls/lighting/strobe</property>
      <less-than>
        <expression> <mod>
          <sum> <property>/sim/time/elapsed-sec</property> <product> <property>id</property> <value>0.37</value> </product> </sum>
          <value>1.3</value>
        </mod> </expression>
        <value type="double">0.12</value>
      </less-than>
    </condition>
  </animation>
  <animation>
    <type>select</type> <object-name>fgai-landing</object-name>
    <condition>
      <property>controls/lighting/landing-lights</property>
    </condition>
  </animation>
  <animation>
    <type>select</type> <object-name>fgai-taxi</object-name>
    <condition>
      <property>controls/lighting/taxi-light</property>
    </condition>
  </animation>
  <!-- FlightGear's apron lights do not shine on models, so without a little glow an aircraft is black at night. -->
  <animation>
    <type>material</type> <object-name>airframe</object-name>
    <emission> <red>0.24</red> <green>0.23</green> <blue>0.2</blue> </emission>
  </animation>
</PropertyList>
