<?xml version="1.0" encoding="UTF-8"?>
<!-- A naval trawler. See docs/reference/types.md. -->
<PropertyList>
  <name>MINESWEEPER</name>
  <category>ship</category>
  <model>Models/Maritime/Civilian/LargeTrawler.xml</model>
  <model-origin>
    <forward-m>7.59</forward-m>
  </model-origin>
  <length-m>69.51</length-m>
  <span-m>13.75</span-m>
  <cruise-speed-kt>12</cruise-speed-kt>
  <max-speed-kt>16</max-speed-kt>
  <acceleration-mps2>0.2</acceleration-mps2>
  <deceleration-mps2>0.1</deceleration-mps2>
  <turn-radius-m>150</turn-radius-m>
  <endurance-h>300</endurance-h>
  <role>warship</role>
  <hit-points>300</hit-points>
</PropertyList>
