<?xml version="1.0" encoding="UTF-8"?>
<!-- A stand's docking display. make_models.py builds its shape. -->
<PropertyList>
  <path>display.ac</path>
  <text>
    <name>Title</name> <type>text-value</type> <property>display/title</property> <format>%s</format>
    <offsets> <x-m>0.02</x-m> <y-m>0</y-m> <z-m>6.12</z-m> <heading-deg>90</heading-deg> </offsets>
    <alignment>center-center</alignment> <axis-alignment>xz-plane</axis-alignment>
    <font>helvetica_bold.txf</font> <character-size>0.62</character-size>
  </text>
  <text>
    <name>Distance</name> <type>text-value</type> <property>display/distance</property> <format>%s</format>
    <offsets> <x-m>0.02</x-m> <y-m>0</y-m> <z-m>5.4</z-m> <heading-deg>90</heading-deg> </offsets>
    <alignment>center-center</alignment> <axis-alignment>xz-plane</axis-alignment>
    <font>helvetica_bold.txf</font> <character-size>0.68</character-size>
  </text>
  <text>
    <name>Stop</name> <type>text-value</type> <property>display/stop</property> <format>%s</format>
    <offsets> <x-m>0.02</x-m> <y-m>0</y-m> <z-m>5.4</z-m> <heading-deg>90</heading-deg> </offsets>
    <alignment>center-center</alignment> <axis-alignment>xz-plane</axis-alignment>
    <font>helvetica_bold.txf</font> <character-size>0.72</character-size>
  </text>
  <text>
    <name>Way</name> <type>text-value</type> <property>display/way</property> <format>%s</format>
    <offsets> <x-m>0.02</x-m> <y-m>0</y-m> <z-m>4.68</z-m> <heading-deg>90</heading-deg> </offsets>
    <alignment>center-center</alignment> <axis-alignment>xz-plane</axis-alignment>
    <font>helvetica_bold.txf</font> <character-size>0.72</character-size>
  </text>
  <animation>
    <type>select</type>
    <object-name>Red</object-name>
    <condition> <not-equals> <property>display/stop</property> <value type="string"></value> </not-equals> </condition>
  </animation>
  <animation>
    <object-name>Board</object-name>
    <enable-hot type="bool">false</enable-hot>
  </animation>
</PropertyList>
