<?xml version="1.0" encoding="UTF-8"?>
<!-- An Oliver Hazard Perry class frigate. See docs/types.md. -->
<PropertyList>
  <name>FRIGATE</name>
  <category>ship</category>
  <model>Models/Maritime/Military/OliverPerryFFG.xml</model>
  <model-origin>
    <forward-m>0.66</forward-m>
  </model-origin>
  <length-m>131.78</length-m>
  <span-m>16.46</span-m>
  <cruise-speed-kt>20</cruise-speed-kt>
  <max-speed-kt>29</max-speed-kt>
  <acceleration-mps2>0.15</acceleration-mps2>
  <deceleration-mps2>0.15</deceleration-mps2>
  <turn-radius-m>300</turn-radius-m>
  <endurance-h>225</endurance-h>
</PropertyList>
