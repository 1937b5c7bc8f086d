<?xml version="1.0" encoding="UTF-8"?>
<!-- An explosive boat: its weapon has no range, so it rams. See docs/reference/types.md. -->
<PropertyList>
  <name>RAMBOAT</name>
  <category>ship</category>
  <model>combat/ramboat.ac</model>
  <length-m>11</length-m>
  <span-m>3.4</span-m>
  <cruise-speed-kt>25</cruise-speed-kt>
  <max-speed-kt>45</max-speed-kt>
  <acceleration-mps2>2.0</acceleration-mps2>
  <deceleration-mps2>2.0</deceleration-mps2>
  <turn-radius-m>30</turn-radius-m>
  <endurance-h>10</endurance-h>
  <role>warship</role>
  <hit-points>30</hit-points>
  <sight-range-m>6000</sight-range-m>
  <weapon-range-m>0</weapon-range-m>
  <weapon-damage>500</weapon-damage>
  <engages>ship</engages>
</PropertyList>
