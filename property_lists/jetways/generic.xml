<?xml version="1.0" encoding="UTF-8"?>
<!-- A jetway with the measurements of FlightGear's generic one, driven by properties below its own AI node.
     make_models.py builds its shapes. -->
<PropertyList>
  <path>fgai-generic.ac</path>

  <text>
    <name>SignLeft</name> <type>text-value</type> <property>jetway/sign</property> <format>%s</format>
    <offsets> <x-m>12.5</x-m> <y-m>1.26</y-m> <z-m>5.88</z-m> <heading-deg>180</heading-deg> </offsets>
    <alignment>center-center</alignment> <axis-alignment>xz-plane</axis-alignment>
    <font>helvetica_bold.txf</font> <character-size>0.5</character-size>
  </text>
  <text>
    <name>SignRight</name> <type>text-value</type> <property>jetway/sign</property> <format>%s</format>
    <offsets> <x-m>12.5</x-m> <y-m>-1.18</y-m> <z-m>5.88</z-m> <heading-deg>0</heading-deg> </offsets>
    <alignment>center-center</alignment> <axis-alignment>xz-plane</axis-alignment>
    <font>helvetica_bold.txf</font> <character-size>0.5</character-size>
  </text>

  <!-- The palette's right half is for the night. -->
  <animation>
    <type>textranslate</type>
    <object-name>Body</object-name>
    <property>/sim/time/sun-angle-rad</property> <step>1.6</step> <factor>0.3125</factor>
    <axis> <x>1</x> <y>0</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>material</type>
    <object-name>Body</object-name>
    <condition> <greater-than-equals> <property>/sim/time/sun-angle-rad</property> <value>1.6</value> </greater-than-equals> </condition>
    <emission> <red>0.8</red> <green>0.8</green> <blue>0.8</blue> </emission>
  </animation>
  <animation>
    <type>material</type>
    <object-name>Body</object-name>
    <condition> <less-than> <property>/sim/time/sun-angle-rad</property> <value>1.6</value> </less-than> </condition>
    <emission> <red>0.1</red> <green>0.1</green> <blue>0.1</blue> </emission>
  </animation>
  <animation>
    <type>material</type>
    <object-name>Flash</object-name>
    <emission> <red>1</red> <green>0.45</green> <blue>0.02</blue> </emission>
  </animation>
  <animation>
    <type>select</type>
    <object-name>Flash</object-name>
    <condition>
      <or>
        <equals> <property>jetway/state</property> <value>docking</value> </equals>
        <equals> <property>jetway/state</property> <value>retracting</value> </equals>
      </or>
      <less-than>
        <expression> <mod> <property>/sim/time/elapsed-sec</property> <value>1.0</value> </mod> </expression>
        <value type="double">0.5</value>
      </less-than>
    </condition>
  </animation>
  <animation include="click.xml"> <object-name>Body</object-name> </animation>
  <animation>
    <object-name>Cab</object-name> <object-name>Rotunda2</object-name>
    <enable-hot type="bool">false</enable-hot>
  </animation>
  <animation>
    <type>range</type>
    <object-name>Stairs</object-name> <object-name>Bogie</object-name> <object-name>Hood</object-name> <object-name>SignLeft</object-name> <object-name>SignRight</object-name>
    <min-m>0</min-m> <max-m>600</max-m>
  </animation>

  <animation>
    <type>rotate</type>
    <object-name>Swing</object-name> <object-name>Flash</object-name> <object-name>SignLeft</object-name> <object-name>SignRight</object-name>
    <property>jetway/heading-deg</property>
    <center> <x-m>2.04</x-m> <y-m>0.04</y-m> <z-m>0</z-m> </center>
    <axis> <x>0</x> <y>0</y> <z>-1</z> </axis>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>Tilt</object-name> <object-name>Flash</object-name> <object-name>SignLeft</object-name> <object-name>SignRight</object-name>
    <property>jetway/pitch-deg</property>
    <center> <x-m>3.548</x-m> <y-m>0</y-m> <z-m>3.945</z-m> </center>
    <axis> <x>0</x> <y>-1</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>translate</type>
    <object-name>Outer</object-name> <object-name>Flash</object-name> <object-name>Carriage</object-name> <object-name>SignLeft</object-name> <object-name>SignRight</object-name>
    <property>jetway/extension-m</property>
    <axis> <x>1</x> <y>0</y> <z>0</z> </axis>
  </animation>
  <!-- Beyond 16 m the middle tunnel stretches. -->
  <animation>
    <type>translate</type>
    <object-name>Tunnel3</object-name>
    <property>jetway/extension-m</property>
    <interpolation>
      <entry> <ind>0</ind> <dep>0</dep> </entry> <entry> <ind>16</ind> <dep>8</dep> </entry>
    </interpolation>
    <axis> <x>1</x> <y>0</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>scale</type>
    <object-name>Tunnel3</object-name>
    <property>jetway/extension-m</property>
    <x-factor>0.11236</x-factor> <x-offset>-0.79775</x-offset> <x-min>1</x-min>
    <y-factor>0</y-factor> <y-offset>1</y-offset>
    <z-factor>0</z-factor> <z-offset>1</z-offset>
    <center> <x-m>3.9</x-m> <y-m>0</y-m> <z-m>0</z-m> </center>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>Cab</object-name>
    <property>jetway/cab-heading-deg</property>
    <center> <x-m>14.335</x-m> <y-m>0.04</y-m> <z-m>0</z-m> </center>
    <axis> <x>0</x> <y>0</y> <z>-1</z> </axis>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>Hood</object-name>
    <property>jetway/hood-deg</property>
    <center> <x-m>15.814</x-m> <y-m>0</y-m> <z-m>3.902</z-m> </center>
    <axis> <x>0</x> <y>1</y> <z>0</z> </axis>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>Visor</object-name>
    <property>jetway/visor-deg</property>
    <center> <x-m>16.094</x-m> <y-m>0</y-m> <z-m>5.052</z-m> </center>
    <axis> <x>0</x> <y>1</y> <z>0</z> </axis>
  </animation>

  <animation>
    <type>translate</type>
    <object-name>Sleeves</object-name>
    <property>jetway/lift-m</property>
    <axis> <x>0</x> <y>0</y> <z>1</z> </axis>
  </animation>
  <animation>
    <type>scale</type>
    <object-name>Support</object-name>
    <property>jetway/lift-m</property>
    <x-factor>0</x-factor> <x-offset>1</x-offset>
    <y-factor>0</y-factor> <y-offset>1</y-offset>
    <z-factor>0.35063</z-factor> <z-offset>1</z-offset> <z-min>0.05</z-min>
    <center> <x-m>0</x-m> <y-m>0</y-m> <z-m>1</z-m> </center>
  </animation>
  <animation>
    <type>scale</type>
    <object-name>Stairs</object-name>
    <property>jetway/lift-m</property>
    <x-factor>0</x-factor> <x-offset>1</x-offset>
    <y-factor>0</y-factor> <y-offset>1</y-offset>
    <z-factor>0.25961</z-factor> <z-offset>1</z-offset> <z-min>0.1</z-min>
    <center> <x-m>0</x-m> <y-m>0</y-m> <z-m>0</z-m> </center>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>Bogie</object-name>
    <property>jetway/wheels/heading-deg</property>
    <center> <x-m>11.6</x-m> <y-m>0.04</y-m> <z-m>0</z-m> </center>
    <axis> <x>0</x> <y>0</y> <z>-1</z> </axis>
  </animation>
  <animation>
    <type>rotate</type>
    <object-name>Wheels</object-name>
    <property>jetway/wheels/roll-deg</property>
    <center> <x-m>11.6</x-m> <y-m>0</y-m> <z-m>0.45</z-m> </center>
    <axis> <x>0</x> <y>1</y> <z>0</z> </axis>
  </animation>
</PropertyList>
