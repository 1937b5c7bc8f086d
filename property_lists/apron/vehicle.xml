<?xml version="1.0" encoding="UTF-8"?>
<!-- What the apron's vehicles share: their lighting at night, and their beacon. make_models.py builds their shapes. -->
<PropertyList>
  <animation>
    <type>textranslate</type> <object-name>Painted</object-name>
    <property>/sim/time/sun-angle-rad</property> <step>1.6</step> <factor>0.3125</factor>
    <axis> <x>1</x> <y>0</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>material</type> <object-name>Painted</object-name>
    <condition> <greater-than> <property>/sim/time/sun-angle-rad</property> <value>1.6</value> </greater-than> </condition>
    <emission> <red>0.9</red> <green>0.9</green> <blue>0.9</blue> </emission>
  </animation>
  <animation>
    <type>material</type> <object-name>Painted</object-name>
    <condition> <less-than> <property>/sim/time/sun-angle-rad</property> <value>1.6</value> </less-than> </condition>
    <emission> <red>0.1</red> <green>0.1</green> <blue>0.1</blue> </emission>
  </animation>
  <animation>
    <type>select</type> <object-name>Flash</object-name>
    <condition>
      <property>controls/lighting/beacon</property>
      <less-than>
        <expression> <mod> <property>/sim/time/elapsed-sec</property> <value>0.9</value> </mod> </expression>
        <value type="double">0.45</value>
      </less-than>
    </condition>
  </animation>
  <animation> <enable-hot type="bool">false</enable-hot> </animation>
</PropertyList>
